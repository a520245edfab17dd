% Causes: atoms that rules derive and no rule reads. This part is ground only for explanations.
%
%   cause(Claim, Rule, Reason)   Reason alone is enough for Claim. Rule is the rulebook's number, or a name.
%   cites(Reason, Cell)          the reason rests on this tile, and on how it became what it is
%   mentions(Reason, Cell)       the reason rests on this tile, whatever it has become
%   needs(Reason, Claim)         the reason rests on another claim
%
% Reason is a term such as robbed(Thief). Its name is the key of its wording/3, and its arguments tell it from other
% reasons of that name. docs/causes.md lists the claims, and the fields of a sentence.

#program causes.

#defined cause/3.
#defined cites/2.
#defined counter_rule/2.

% The claims that may decide a cell's status, in the order of status.lp.
decides(Cell, sheltered(Cell, Rule)) :- sheltered(Cell, Rule), not overruled(Cell, Rule).
decides(Cell, solid(Cell, Rule)) :- solid(Cell, Rule), blocked(Cell), not overruled(Cell, Rule).
decides(Cell, hostile(Cell, Rule)) :- hostile(Cell, Rule), deadly(Cell), not overruled(Cell, Rule).
decides(Cell, endangered(Cell, Rule)) :- endangered(Cell, Rule), deadly(Cell), not overruled(Cell, Rule).
decides(Cell, trap(Cell, Rule)) :- trap(Cell, Rule), deadly(Cell), not overruled(Cell, Rule).

excused(Cell, Rule) :- overruled(Cell, Rule), 1 <= #count { 1 : hostile(Cell, Rule); 1 : endangered(Cell, Rule); 1 : trap(Cell, Rule); 1 : solid(Cell, Rule) }.
decides(Cell, overruled(Cell, Rule)) :- excused(Cell, Rule), safe(Cell), not is_sheltered(Cell).

% Otherwise a cell is safe because its tile was disarmed, or failing that because the tile is harmless.
disarmed(Cell) :- cause(spared(Cell), _, _).
unthreatened(Cell) :- safe(Cell), not is_sheltered(Cell), not excused(Cell, _).
decides(Cell, spared(Cell)) :- disarmed(Cell), unthreatened(Cell).
decides(Cell, harmless(Cell)) :- cause(harmless(Cell), _, _), unthreatened(Cell), not disarmed(Cell).

% A safe cell that a reader may take for an unsafe one.
puzzling(Cell) :- decides(Cell, (spared(Cell); overruled(Cell, _))).
puzzling(Cell) :- is_sheltered(Cell), 1 <= #count { 1 : is_hostile(Cell); 1 : is_endangered(Cell); 1 : is_trap(Cell); 1 : is_solid(Cell) }.

% To cite a tile is to explain any change in what it is.
mentions(Reason, Cell) :- cites(Reason, Cell).
needs(Reason, copied(Cell)) :- copies(Cell, _), cites(Reason, Cell).
needs(Reason, turned(Cell)) :- becomes(Cell, _), cites(Reason, Cell).

% A creature that is no longer living is spared for that reason.
cause(spared(Cell), Rule, Reason) :- cause(dead(Cell), Rule, Reason).

% A step that is refused only because its target is not safe.
harms(From, To) :- touches(To, From), not safe(To).

wording(label(empty), en, "empty cell").
wording(label(empty), fr, "case vide").

#show cause/3.
#show mentions/2.
#show needs/2.
#show decides/2.
#show puzzling/1.
#show harms/2.
#show counter_rule/2.
