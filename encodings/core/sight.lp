% A watcher sees along its lines as far as the first opaque cell. An opaque cell neither sees nor is seen.

#defined opaque/1.

surveyed(Cell) :- watcher(Cell).

gaze(Watcher, Way, Next) :-
    watcher(Watcher),
    not opaque(Watcher),
    along(Watcher, Way, Next),
    not opaque(Next).

gaze(Watcher, Way, Next) :-
    gaze(Watcher, Way, Cell),
    along(Cell, Way, Next),
    not opaque(Next).

sees(Watcher, Cell) :- gaze(Watcher, Way, Cell).
