% Reads every public predicate. One that nothing defines any more would be refused.

probe(kind) :- kind(_, _).
probe(name) :- name(_, _, _).
probe(alias) :- alias(_, _).
probe(icon) :- icon(_, _).
probe(immune) :- immune(_).
probe(pickup) :- pickup(_).
probe(local_rule) :- local_rule(_).
probe(parameter) :- parameter(_, _).
probe(wording) :- wording(_, _, _).
probe(replaces_book_rules) :- replaces_book_rules.
probe(tile) :- tile(_, _).
probe(guise) :- guise(_, _).
probe(setting) :- setting(_, _).
probe(reading) :- reading(_, _).
probe(local) :- local(_, _).
probe(page) :- page(_, _).
probe(spread) :- spread(_, _).
probe(place) :- place(_, _, _).
probe(other_face) :- other_face(_, _).
probe(direction) :- direction(_, _, _).
probe(opposite) :- opposite(_, _).
probe(touches) :- touches(_, _).
probe(near) :- near(_, _, _).
probe(sees) :- sees(_, _).
probe(looks) :- looks(_, _).
probe(centre) :- centre(_, _).
probe(offset) :- offset(_, _, _).
probe(watcher) :- watcher(_).
probe(opaque) :- opaque(_).
probe(parted) :- parted(_, _).
probe(present) :- present(_, _).
probe(creature) :- creature(_, _).
probe(copies) :- copies(_, _).
probe(uncrushed) :- uncrushed(_, _).
probe(crushed) :- crushed(_).
probe(unpetrified) :- unpetrified(_, _).
probe(petrified) :- petrified(_).
probe(standing) :- standing(_, _).
probe(becomes) :- becomes(_, _).
probe(living) :- living(_, _).
probe(fallen) :- fallen(_).
probe(is_hostile) :- is_hostile(_).
probe(is_endangered) :- is_endangered(_).
probe(is_trap) :- is_trap(_).
probe(hostile) :- hostile(_, _).
probe(endangered) :- endangered(_, _).
probe(trap) :- trap(_, _).
probe(is_solid) :- is_solid(_).
probe(is_sheltered) :- is_sheltered(_).
probe(solid) :- solid(_, _).
probe(sheltered) :- sheltered(_, _).
probe(safe) :- safe(_).
probe(deadly) :- deadly(_).
probe(blocked) :- blocked(_).
probe(menace) :- menace(_).
probe(overruled) :- overruled(_, _).
probe(room) :- room(_, _).
probe(flaw) :- flaw(_, _, _).
probe(move) :- move(_, _, _).
probe(leap) :- leap(_, _, _).
probe(barred) :- barred(_, _).
probe(stealthy) :- stealthy(_).
probe(fluent) :- fluent(_).
probe(holds) :- holds(_).
probe(gains) :- gains(_, _).
probe(loses) :- loses(_, _).
probe(gains) :- gains(_, _, _, _).
probe(loses) :- loses(_, _, _, _).
probe(counter) :- counter(_, _, _).
probe(spends) :- spends(_, _, _, _).
probe(refills) :- refills(_, _, _, _).
probe(threshold) :- threshold(_, _).
probe(cause) :- cause(_, _, _).
probe(cites) :- cites(_, _).
probe(needs) :- needs(_, _).
probe(counter_rule) :- counter_rule(_, _).

% These exist only where a rule file derives them. probe.book sets both parameters.
parameter(mood, calm).
allows(mood, (calm; wild)).
parameter(weight, 2).
allows_number(weight, 0, 10).
per_unit(weight, 2).
hexagonal.

% near/3 and sees/2 must be asked for.
looks(entrance, ring).
watcher(Cell) :- tile(Cell, entrance).
