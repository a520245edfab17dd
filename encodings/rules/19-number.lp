% Rule 19. A Number kills unless its ring holds exactly that many creatures.

digit(0..8).

kind(Digit, terrain) :- digit(Digit).

reading_default(numbers, living).
reading_alternative(numbers, bodies).

looks(Digit, ring) :- digit(Digit).

in_ring_of_number(Number, Cell) :- digit(Digit), tile(Number, Digit), near(Number, ring, Cell).

counted(Number, Cell) :- reading(numbers, living), in_ring_of_number(Number, Cell), living(Cell, _).
counted(Number, Cell) :- reading(numbers, bodies), in_ring_of_number(Number, Cell), creature(Cell, _).

trap(Number, number) :-
    digit(Digit),
    present(Number, Digit),
    not #count { Cell : counted(Number, Cell) } = Digit.
