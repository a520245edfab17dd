% Causes: atoms that rules derive and no rule of the game reads. This part is ground only for explanations.
%
%   cause(Claim, Rule, Reason)   if Claim is true, Reason is enough for it; Rule is the rulebook's number, or a name
%   cites(Reason, Cell)          the reason rests on this tile, and on how it became what it is
%   needs(Reason, Claim)         the reason rests on another claim
%
% Reason is a term such as theft(Thief). Its name is the key of its wording/3, and its arguments tell it from other
% reasons of that name. docs/causes.md lists the claims, and the fields of a sentence.

#program causes.

#defined cause/3.
#defined cites/2.
#defined counter_rule/2.
#defined known_as/2.
#defined mourns/2.


% ---- The claims that may decide a cell's status, in the order of status.lp.

threat(Cell, Rule, solid(Cell, Rule)) :- solid(Cell, Rule).
threat(Cell, Rule, hostile(Cell, Rule)) :- hostile(Cell, Rule).
threat(Cell, Rule, endangered(Cell, Rule)) :- endangered(Cell, Rule).
threat(Cell, Rule, trap(Cell, Rule)) :- trap(Cell, Rule).

decides(Cell, sheltered(Cell, Rule)) :- sheltered(Cell, Rule), not overruled(Cell, Rule).
decides(Cell, solid(Cell, Rule)) :- solid(Cell, Rule), blocked(Cell), not overruled(Cell, Rule).
decides(Cell, Claim) :- threat(Cell, Rule, Claim), deadly(Cell), not overruled(Cell, Rule).

% With no shelter, a cell is safe because a threat is overruled, or its tile is disarmed, or the tile is harmless.
excused(Cell, Rule) :- overruled(Cell, Rule), threat(Cell, Rule, _).
decides(Cell, overruled(Cell, Rule)) :- excused(Cell, Rule), safe(Cell), not is_sheltered(Cell).

disarmed(Cell) :- cause(spared(Cell), _, _).
unthreatened(Cell) :- safe(Cell), not is_sheltered(Cell), not excused(Cell, _).
decides(Cell, spared(Cell)) :- disarmed(Cell), unthreatened(Cell).
decides(Cell, harmless(Cell)) :- cause(harmless(Cell), _, _), unthreatened(Cell), not disarmed(Cell).

% A safe cell that a reader may take for an unsafe one.
puzzling(Cell) :- disarmed(Cell), safe(Cell).
puzzling(Cell) :- threat(Cell, _, _), safe(Cell).


% ---- What a reason rests on. mentions/2 is cites/2 for a tile that matters whatever it has become.

changed(Cell, copied(Cell)) :- copies(Cell, _).
changed(Cell, turned(Cell)) :- becomes(Cell, _).

mentions(Reason, Cell) :- cites(Reason, Cell).
needs(Reason, Claim) :- changed(Cell, Claim), cites(Reason, Cell).

% mourns(Reason, Cell): if the creature there is no longer living, the reason rests on that.
needs(Reason, spared(Cell)) :- mourns(Reason, Cell), creature(Cell, _), not living(Cell, _).

% A sentence calls a creature by its kind, unless a rule knows it by another word.
called(Cell, Word) :- known_as(Cell, Word).
called(Cell, Kind) :- living(Cell, Kind), not known_as(Cell, _).

% A step that is refused because its target is not safe.
harms(From, To) :- touches(To, From), not safe(To).


% ---- Sentences that several rules share.

wording(label(empty), en, "empty cell").
wording(label(empty), fr, "case vide").
wording(plain, en, "{tile}, which does no harm").
wording(plain, fr, "{tile}, sans danger").
wording(picked_up, en, "the {tile} at {cell} is picked up").
wording(picked_up, fr, "l’objet en {cell} ({tile}) est ramassé").

#show cause/3.
#show mentions/2.
#show needs/2.
#show changed/2.
#show decides/2.
#show puzzling/1.
#show harms/2.
#show counter_rule/2.
