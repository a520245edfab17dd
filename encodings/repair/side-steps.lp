% The steps of crossings.lp, for a book whose readings or house rules may change which cells are neighbours.

adjoins(From, To) :- touches(To, From), not fenced(From, To).
