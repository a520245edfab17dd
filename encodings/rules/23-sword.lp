% Rule 23. A Sword slays Dragons on its page and the two beside it, and is lost on leaving those pages.

kind(sword, object).
name(sword, fr, "épée").

sword_page(Page) :- tile(Sword, sword), page(Sword, Page).
sword_reaches(Home, Page) :- sword_page(Home), within_one_page(Home, Page).

fluent(removed(Sword)) :- tile(Sword, sword).
fluent(carried(sword, Home)) :- sword_page(Home).
fluent(removed(Dragon)) :- guise(Dragon, dragon), page(Dragon, Page), sword_reaches(_, Page).

gains(Sword, (removed(Sword); carried(sword, Home))) :- present(Sword, sword), page(Sword, Home).

slayable(Dragon) :-
    living(Dragon, dragon),
    page(Dragon, Page),
    sword_reaches(Home, Page),
    holds(carried(sword, Home)).

in_sword_range(From, Home) :- sword_reaches(Home, Page), page(From, Page).

loses(From, To, Way, carried(sword, Home)) :-
    in_sword_range(From, Home),
    move(From, To, Way),
    page(To, Arrival),
    not sword_reaches(Home, Arrival).
