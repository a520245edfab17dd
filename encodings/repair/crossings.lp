% The moves that only an obstacle prevents. Ground with the rules and a book.

#defined paired/2.

adjoins(From, To) :- touches(To, From), not fenced(From, To).
adjoins(From, To) :- paired(From, To).

#show crossing(From, To) : adjoins(From, To), not safe(To).
#show crossing(From, To) : barred(From, To).
