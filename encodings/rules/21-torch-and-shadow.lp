% Rule 21. A Shadow kills unless a Torch sees it.

kind((torch; shadow), object).
name(torch, fr, "torche"; shadow, fr, "ombre").

watcher(Torch) :- tile(Torch, torch).

lit(Cell) :- present(Torch, torch), sees(Torch, Cell).

trap(Shadow, shadow) :- present(Shadow, shadow), not lit(Shadow).


#program causes.

cause(harmless(Torch), 21, harmless_tile) :- present(Torch, torch).

cause(trap(Shadow, shadow), 21, dark) :- trap(Shadow, shadow).

cause(spared(Shadow), 21, light(Torch)) :- present(Torch, torch), sees(Torch, Shadow), present(Shadow, shadow).
cites(light(Torch), Torch) :- present(Torch, torch).

% What lies behind the first opaque cell of a Torch's line.
_screen(Torch, Way, Torch) :- present(Torch, torch), opaque(Torch), direction(Way, _, _).
_screen(Torch, Way, Next) :- present(Torch, torch), not opaque(Torch), along(Torch, Way, Next), opaque(Next).
_screen(Torch, Way, Next) :- present(Torch, torch), gaze(Torch, Way, Cell), along(Cell, Way, Next), opaque(Next).
_screened(Torch, Way, Screen, Screen) :- _screen(Torch, Way, Screen).
_screened(Torch, Way, Screen, Next) :- _screened(Torch, Way, Screen, Cell), along(Cell, Way, Next).

_hidden_from(Shadow, Torch, Screen) :- _screened(Torch, _, Screen, Shadow), trap(Shadow, shadow), deadly(Shadow).
cause(remark(Shadow), 21, hidden(Torch, Screen)) :- _hidden_from(Shadow, Torch, Screen).
_mentions(hidden(Torch, Screen), (Torch; Screen)) :- _hidden_from(_, Torch, Screen).
needs(hidden(Torch, Screen), solid(Screen, Rule)) :- _hidden_from(_, Torch, Screen), solid(Screen, Rule).

cause(missed(Shadow, Torch, Lit, Shadow), 21, light_beside(Torch, Lit)) :-
    present(Torch, torch),
    sees(Torch, Lit),
    touches(Lit, Shadow),
    trap(Shadow, shadow).

wording(rule(21), en, "Torches and Shadows").
wording(rule(21), fr, "les Torches et les Ombres").
wording(said(21, dark), en, "Shadow that no Torch lights").
wording(said(21, dark), fr, "Ombre qu’aucune Torche n’éclaire").
wording(said(21, light), en, "Shadow lit by the Torch at {cell1}").
wording(said(21, light), fr, "Ombre éclairée par la Torche en {cell1}").
wording(said(21, hidden), en, "the light of the Torch at {cell1} is stopped at {cell2}").
wording(said(21, hidden), fr, "la lumière de la Torche en {cell1} est arrêtée en {cell2}").
wording(said(21, light_beside), en, "the Torch at {cell1} lights {cell2}, one cell from the Shadow at {cell}").
wording(said(21, light_beside), fr, "la Torche en {cell1} éclaire {cell2}, à une case de l’Ombre en {cell}").
