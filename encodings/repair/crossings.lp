% The moves that only an obstacle prevents. Ground with the rules and a book.
% Steps are in side-steps.lp, since for most books the engine can tell them more quickly by itself.

#defined paired/2.
#defined over_gap/3.

adjoins(From, To) :- paired(From, To).
adjoins(From, To) :- over_gap(From, _, To).

#show crossing(From, To) : adjoins(From, To), not safe(To).
#show crossing(From, To) : barred(From, To).
