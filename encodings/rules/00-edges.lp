% Effects always pass the spine and the outer edge. With edges=all they pass the top and bottom edges too, and
% so does the walker. With edges=effects they pass, and the walker does not. The fold itself is in core/geometry.lp.

reading_default(edges, sides).
reading_alternative(edges, (all; effects)).


#program causes.

cause(refused(From, To), edges, fenced) :- fenced(From, To), touches(From, To).

wording(rule(edges), en, "the edges of a page").
wording(rule(edges), fr, "les bords de la page").
wording(label(rule(edges)), fr, "Bords de la page").
wording(said(edges, fenced), en, "with the reading edges=effects, {cell} and {other_cell} act on each other over the edge of the page, but the walker does not cross it").
wording(said(edges, fenced), fr, "avec la lecture edges=effects, {cell} et {other_cell} agissent l’une sur l’autre par-dessus le bord de la page, mais le marcheur ne le franchit pas").
