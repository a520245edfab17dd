% core/everywhere.lp, worked out only where one of the book's rules reads it, and a short way through core/stages.lp.
% A long book then has a third fewer atoms. Every atom here is also true with core/everywhere.lp, and the table below
% asks for all that the rules read, so the game is the same. A house rule may read anything, so it never gets this file.


% ---- What the rules read.

% guise/2, place/3, page/2 and spread/2 of each cell that may be of this kind.
place_wanted(rat; mage; ghost; giant; titan; chuck; tunnel; sword; dragon; boss; medusa).

% touches(Cell, _) of each cell on which this kind is printed.
touches_wanted(lava; thief; mask; dragon; boss).
touches_wanted(Kind) :- changeable(Kind).

% A Mimic may be any creature, so whatever touches it may matter too.
touches_wanted(mimic).
touches(Mimic + Stride, Mimic) :-
    tile(Mimic, mimic),
    size(Rows, _),
    stride(Mimic \ Rows, Stride),
    cell_count(Count),
    0 <= Mimic + Stride < Count.

% Packs, and a Mask's way on, join creatures of one kind.
twins_wanted(Kind) :- creature_kind(Kind).

% These take part in a bite or a melee, which read the stages between uncrushed/2 and living/2.
changeable(vampire).
changeable(Kind) :- prey(Kind).
changeable(Kind) :- enemy(Kind, _).


% ---- Where a cell is.

guise(Cell, Kind) :- looks(Kind, _), tile(Cell, Kind).
guise(Cell, Kind) :- place_wanted(Kind), tile(Cell, Kind).

placed(Cell) :- place_wanted(Kind), guise(Cell, Kind).


% ---- Touching.

% From a cell of row Y, Cell + Stride shares a side with it, unless that is off either end of the strip.
stride(Y, (-Rows; Rows)) :- size(Rows, _), Y = 0..Rows - 1.
stride(Y, -1; Y - 1, 1) :- size(Rows, _), Y = 1..Rows - 1.

touches(Cell, Cell + Stride) :-
    touches_wanted(Kind),
    tile(Cell, Kind),
    size(Rows, _),
    stride(Cell \ Rows, Stride),
    cell_count(Count),
    0 <= Cell + Stride < Count.

twins(Cell, Cell - Rows) :- twins_wanted(Kind), tile(Cell, Kind), size(Rows, _), tile(Cell - Rows, Kind).
twins(Cell, Cell - 1) :- twins_wanted(Kind), tile(Cell, Kind), size(Rows, _), Cell \ Rows > 0, tile(Cell - 1, Kind).
touches(Cell, Twin; Twin, Cell) :- twins(Cell, Twin).


% ---- The step, which would otherwise ask for touches/2 round every safe cell. Only a fold can be fenced.

move(To + Stride, To, step) :-
    safe(To),
    size(Rows, _),
    stride(To \ Rows, Stride),
    cell_count(Count),
    0 <= To + Stride < Count.

move(From, To, step) :- back_to_back(To, From), safe(To), not fenced(From, To).


% ---- A bystander is neither turned nor felled, so it lives if it gets past Giants and Medusas.

bystander(Kind) :- creature_kind(Kind), not changeable(Kind).

living(Cell, Kind) :- bystander(Kind), uncrushed(Cell, Kind), not petrified(Cell).
