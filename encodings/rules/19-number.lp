% Rule 19. A Number kills unless its ring holds exactly that many creatures.

digit(0..8).

kind(Digit, terrain) :- digit(Digit).

reading_default(numbers, living).
reading_alternative(numbers, bodies).

looks(Digit, ring) :- digit(Digit).

in_ring_of_number(Number, Cell) :- digit(Digit), tile(Number, Digit), near(Number, ring, Cell).

counted(Number, Cell) :- reading(numbers, living), in_ring_of_number(Number, Cell), living(Cell, Kind).
counted(Number, Cell) :- reading(numbers, bodies), in_ring_of_number(Number, Cell), creature(Cell, Kind).

trap(Number, number) :-
    digit(Digit),
    present(Number, Digit),
    not #count { Cell : counted(Number, Cell) } = Digit.


#program causes.

_tally(Number, wrong_count(Number, Digit)) :- trap(Number, number), tile(Number, Digit).
_tally(Number, right_count(Number, Digit)) :- digit(Digit), present(Number, Digit), not trap(Number, number).

cause(trap(Number, number), 19, wrong_count(Number, Digit)) :- _tally(Number, wrong_count(Number, Digit)).
cause(spared(Number), 19, right_count(Number, Digit)) :- _tally(Number, right_count(Number, Digit)).

% A creature counts whatever it has become.
_mentions(Tally, Cell) :- _tally(Number, Tally), counted(Number, Cell).
_mourns(Tally, Cell) :- _tally(Number, Tally), in_ring_of_number(Number, Cell), not counted(Number, Cell).

wording(rule(19), en, "Numbers").
wording(rule(19), fr, "les Nombres").
wording(said(19, wrong_count), en, "the Number says {2}, but its ring counts {count} creatures, at {cells}").
wording(said(19, wrong_count), fr, "le Nombre indique {2}, mais on compte {count} créatures autour de lui, en {cells}").
wording(said(19, one(wrong_count)), en, "the Number says {2}, but its ring counts one creature, at {cells}").
wording(said(19, one(wrong_count)), fr, "le Nombre indique {2}, mais on compte une créature autour de lui, en {cells}").
wording(said(19, none(wrong_count)), en, "the Number says {2}, but its ring counts no creature").
wording(said(19, none(wrong_count)), fr, "le Nombre indique {2}, mais on ne compte aucune créature autour de lui").
wording(said(19, right_count), en, "the Number says {2}, and its ring counts {count} creatures, at {cells}").
wording(said(19, right_count), fr, "le Nombre indique {2}, et on compte {count} créatures autour de lui, en {cells}").
wording(said(19, one(right_count)), en, "the Number says {2}, and its ring counts one creature, at {cells}").
wording(said(19, one(right_count)), fr, "le Nombre indique {2}, et on compte une créature autour de lui, en {cells}").
wording(said(19, none(right_count)), en, "the Number says {2}, and its ring counts no creature").
wording(said(19, none(right_count)), fr, "le Nombre indique {2}, et on ne compte aucune créature autour de lui").
