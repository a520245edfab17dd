% Rule 22. Arriving on a Bow uses it up, and removes the menaces exactly five cells away. Nothing stops an arrow.

kind(bow, object).
name(bow, fr, "arc").

looks(bow, cross(5)).

fluent(removed(Bow)) :- tile(Bow, bow).
fluent(removed(Target)) :-
    tile(Bow, bow),
    near(Bow, cross(5), Target),
    tile(Target, Kind),
    creature_kind(Kind).

gains(Bow, removed(Bow)) :- present(Bow, bow).
gains(Bow, removed(Target)) :-
    present(Bow, bow),
    near(Bow, cross(5), Target),
    menace(Target),
    not invulnerable(Target).
