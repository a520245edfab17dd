% Rule 24. From a Mask the walker sneaks onto a menace, and on over touching menaces of the same kind.

kind(mask, object).
name(mask, fr, "masque").

reading_default(masks, outside_zones).
reading_alternative(masks, any_creature).

stealthy(sneak; sneak_on).

% A Mask fools creatures, not danger zones. With masks=any-creature it fools a creature wherever that stands.
unmasking(Cell) :- reading(masks, outside_zones), is_endangered(Cell).
foolable(Cell) :- menace(Cell), not blocked(Cell), not unmasking(Cell).

% A walker who can slay does so instead.
move(Mask, To, sneak) :-
    present(Mask, mask),
    touches(Mask, To),
    not fenced(Mask, To),
    foolable(To),
    not slays(Mask, To).

disguised_as(Kind, Cell) :- foolable(Cell), living(Cell, Kind).
beside_disguise(From, To, Kind) :- disguised_as(Kind, To), touches(To, From), menace(From).

move(From, To, sneak_on) :- beside_disguise(From, To, Kind), living(From, Kind), not fenced(From, To).


#program causes.

cause(harmless(Mask), 24, harmless_tile) :- present(Mask, mask).

cause(move(Mask, To, sneak), 24, sneak) :- move(Mask, To, sneak), not is_endangered(To).
cause(move(From, To, sneak_on), 24, sneak_on(Kind)) :- move(From, To, sneak_on), living(To, Kind), not is_endangered(To).

cause(move(From, To, Way), 24, sneak_in_zone) :-
    reading(masks, any_creature),
    Way = (sneak; sneak_on),
    move(From, To, Way),
    is_endangered(To).

% Where a walker can stand in disguise, and the steps from there or from a Mask that no disguise helps.
_infiltrated(Cell) :- move(_, Cell, sneak).
_infiltrated(To) :- _infiltrated(From), move(From, To, sneak_on).

_masked_step(From, To) :- present(From, mask), touches(From, To), not fenced(From, To), deadly(To).
_masked_step(From, To) :- _infiltrated(From), touches(From, To), not fenced(From, To), deadly(To).

cause(refused(From, To), 24, unfooled_zone(To)) :- _masked_step(From, To), unmasking(To).
needs(unfooled_zone(To), endangered(To, Rule)) :- _masked_step(_, To), endangered(To, Rule), not overruled(To, Rule).

cause(refused(From, To), 24, unfooled_trap(To)) :- _masked_step(From, To), not unmasking(To), not menace(To).
cause(refused(From, To), 24, other_kind(To)) :- _masked_step(From, To), foolable(To).
needs((unfooled_trap(To); other_kind(To)), status(To)) :- _masked_step(_, To).

wording(rule(24), en, "the Mask").
wording(rule(24), fr, "le Masque").
wording(said(24, sneak), en, "the Mask at {cell} lets the walker sneak onto the {other_tile} at {other_cell}").
wording(said(24, sneak), fr, "le Masque en {cell} permet de se glisser auprès du {other_tile} en {other_cell}").
wording(said(24, sneak_on), en, "still in the Mask, the walker may go on from the {1} at {cell} to the one at {other_cell}").
wording(said(24, sneak_on), fr, "toujours sous le Masque, le marcheur peut passer du {1} en {cell} à {1:son/sa} semblable en {other_cell}").
wording(said(24, sneak_in_zone), en, "with the reading masks=any-creature, the Mask lets the walker sneak onto the {other_tile} at {other_cell}, even in a danger zone").
wording(said(24, sneak_in_zone), fr, "avec la lecture masks=any-creature, le Masque permet de se glisser auprès du {other_tile} en {other_cell}, même dans une zone de danger").
wording(said(24, unfooled_zone), en, "a Mask fools creatures, but {other_cell} lies in a danger zone").
wording(said(24, unfooled_zone), fr, "un Masque trompe les créatures, mais {other_cell} est dans une zone de danger").
wording(said(24, unfooled_trap), en, "a Mask fools only hostile creatures, and {other_cell} holds none").
wording(said(24, unfooled_trap), fr, "un Masque ne trompe que les créatures hostiles, et {other_cell} n’en a pas").
wording(said(24, other_kind), en, "a disguise lasts only among creatures of one kind, and those at {cell} and {other_cell} differ").
wording(said(24, other_kind), fr, "un déguisement ne vaut que parmi des créatures d’une même espèce, et celles de {cell} et de {other_cell} diffèrent").
