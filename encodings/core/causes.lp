% Causes: atoms that rules derive and no rule of the game reads. This part is ground only for explanations.
%
%   cause(Claim, Rule, Reason)   if Claim is true, Reason is enough for it; Rule is the rulebook's number, or a name
%   cites(Reason, Cell)          the reason rests on this tile, and on how it became what it is
%   needs(Reason, Claim)         the reason rests on another claim
%
% Reason is a term such as theft(Thief). Its name is the key of its wording/3, and its arguments tell it from other
% reasons of that name. docs/reference/causes.md lists the claims, and the fields of a sentence.
%
% A house rule must play the same with and without this part, and may choose any word. So every other predicate here
% starts with an underscore, and the book's sentences are filed under said(Rule, Name).

#program causes.

#defined cause/3.
#defined cites/2.
#defined counter_rule/2.
#defined _known_as/2.
#defined _mourns/2.


% ---- The claims that may decide a cell's status, in the order of status.lp.

_threat(Cell, Rule, solid(Cell, Rule)) :- solid(Cell, Rule).
_threat(Cell, Rule, hostile(Cell, Rule)) :- hostile(Cell, Rule).
_threat(Cell, Rule, endangered(Cell, Rule)) :- endangered(Cell, Rule), not out_of_danger(Cell).
_threat(Cell, Rule, trap(Cell, Rule)) :- trap(Cell, Rule).

_decides(Cell, sheltered(Cell, Rule)) :- sheltered(Cell, Rule), not overruled(Cell, Rule).
_decides(Cell, solid(Cell, Rule)) :- solid(Cell, Rule), blocked(Cell), not overruled(Cell, Rule).
_decides(Cell, Claim) :- _threat(Cell, Rule, Claim), deadly(Cell), not overruled(Cell, Rule).

% With no shelter, a cell is safe because a threat is overruled, or its tile is disarmed, or the tile is harmless.
_excused(Cell, Rule) :- overruled(Cell, Rule), _threat(Cell, Rule, _).
_decides(Cell, overruled(Cell, Rule)) :- _excused(Cell, Rule), safe(Cell), not is_sheltered(Cell).

_disarmed(Cell) :- cause(spared(Cell), _, _).
_unthreatened(Cell) :- safe(Cell), not is_sheltered(Cell), not _excused(Cell, _).
_decides(Cell, spared(Cell)) :- _disarmed(Cell), _unthreatened(Cell).
_decides(Cell, harmless(Cell)) :- cause(harmless(Cell), _, _), _unthreatened(Cell), not _disarmed(Cell).

% A safe cell that a reader may take for an unsafe one.
_puzzling(Cell) :- _disarmed(Cell), safe(Cell).
_puzzling(Cell) :- _threat(Cell, _, _), safe(Cell).

% Reasons that make up the plain walls and floors of any maze. `rate` does not expect their rules to decide anything.
_scenery(villain; weakling; deadly_ground; firm_ground; wall).


% ---- What a reason rests on. _mentions/2 is cites/2 for a tile that matters whatever it has become.

_changed(Cell, copied(Cell)) :- copies(Cell, _).
_changed(Cell, turned(Cell)) :- becomes(Cell, _).

_mentions(Reason, Cell) :- cites(Reason, Cell).
needs(Reason, Claim) :- _changed(Cell, Claim), cites(Reason, Cell).

% _mourns(Reason, Cell): if the creature there is no longer living, the reason rests on that.
_survives(Cell) :- _mourns(Reason, Cell), living(Cell, Kind).
needs(Reason, spared(Cell)) :- _mourns(Reason, Cell), creature(Cell, Kind), not _survives(Cell).

% A sentence calls a creature by its kind, unless a rule knows it by another word.
_called(Cell, Word) :- _known_as(Cell, Word).
_called(Cell, Kind) :- living(Cell, Kind), not _known_as(Cell, _).

% A step that is refused because its target is not safe.
_harms(From, To) :- touches(To, From), not safe(To), not fenced(From, To).


% ---- Sentences that several rules share.

wording(label(empty), en, "empty cell").
wording(label(empty), fr, "case vide").
wording(harmless_tile, en, "{tile}, which does no harm").
wording(harmless_tile, fr, "{tile}, sans danger").
wording(picked_up, en, "the {tile} at {cell} is picked up").
wording(picked_up, fr, "le {tile} en {cell} {tile:est ramassé/est ramassée|sont ramassés/sont ramassées}").

#show cause/3.
#show _mentions/2.
#show needs/2.
#show _changed/2.
#show _decides/2.
#show _puzzling/1.
#show _scenery/1.
#show _harms/2.
#show counter_rule/2.
