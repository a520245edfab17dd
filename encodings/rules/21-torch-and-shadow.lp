% Rule 21. A Shadow kills unless a Torch sees it.

kind((torch; shadow), object).
name(torch, fr, "torche"; shadow, fr, "ombre").

watcher(Torch) :- tile(Torch, torch).

lit(Cell) :- present(Torch, torch), sees(Torch, Cell).

trap(Shadow, shadow) :- present(Shadow, shadow), not lit(Shadow).


#program causes.

cause(harmless(Torch), 21, plain) :- present(Torch, torch).

cause(trap(Shadow, shadow), 21, dark) :- trap(Shadow, shadow).

cause(spared(Shadow), 21, light(Torch)) :- present(Torch, torch), sees(Torch, Shadow), present(Shadow, shadow).
cites(light(Torch), Torch) :- present(Torch, torch).

% What lies behind the first opaque cell of a Torch's line.
screen(Torch, Way, Torch) :- present(Torch, torch), opaque(Torch), direction(Way, _, _).
screen(Torch, Way, Next) :- present(Torch, torch), not opaque(Torch), along(Torch, Way, Next), opaque(Next).
screen(Torch, Way, Next) :- present(Torch, torch), gaze(Torch, Way, Cell), along(Cell, Way, Next), opaque(Next).
screened(Torch, Way, Screen, Screen) :- screen(Torch, Way, Screen).
screened(Torch, Way, Screen, Next) :- screened(Torch, Way, Screen, Cell), along(Cell, Way, Next).

hidden_from(Shadow, Torch, Screen) :- screened(Torch, _, Screen, Shadow), trap(Shadow, shadow), deadly(Shadow).
cause(remark(Shadow), 21, screen(Torch, Screen)) :- hidden_from(Shadow, Torch, Screen).
mentions(screen(Torch, Screen), (Torch; Screen)) :- hidden_from(_, Torch, Screen).
needs(screen(Torch, Screen), solid(Screen, Rule)) :- hidden_from(_, Torch, Screen), solid(Screen, Rule).

cause(missed(Shadow, Torch, Lit, Shadow), 21, light_beside(Torch, Lit)) :-
    present(Torch, torch),
    sees(Torch, Lit),
    touches(Lit, Shadow),
    trap(Shadow, shadow).

wording(rule(21), en, "Torches and Shadows").
wording(rule(21), fr, "les Torches et les Ombres").
wording(dark, en, "Shadow that no Torch lights").
wording(dark, fr, "Ombre qu’aucune Torche n’éclaire").
wording(light, en, "Shadow lit by the Torch at {cell1}").
wording(light, fr, "Ombre éclairée par la Torche en {cell1}").
wording(screen, en, "the light of the Torch at {cell1} is stopped at {cell2}").
wording(screen, fr, "la lumière de la Torche en {cell1} est arrêtée en {cell2}").
wording(light_beside, en, "the Torch at {cell1} lights {cell2}, one cell from the Shadow at {cell}").
wording(light_beside, fr, "la Torche en {cell1} éclaire {cell2}, à une case de l’Ombre en {cell}").
