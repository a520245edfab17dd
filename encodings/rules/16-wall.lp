% Rule 16. A Wall stops walkers and sight.

kind(wall, terrain).
name(wall, fr, "mur").
alias(wall, "#").

solid(Wall, wall) :- present(Wall, wall).
opaque(Wall) :- present(Wall, wall).
