% Rule 16. A Wall stops walkers and sight.

kind(wall, terrain).
name(wall, fr, "mur").
alias(wall, "#").

solid(Wall, wall) :- present(Wall, wall).
opaque(Wall) :- present(Wall, wall).


#program causes.

cause(solid(Wall, wall), 16, wall) :- present(Wall, wall).

wording(rule(16), en, "Walls").
wording(rule(16), fr, "les Murs").
wording(said(16, wall), en, "Wall").
wording(said(16, wall), fr, "Mur").
