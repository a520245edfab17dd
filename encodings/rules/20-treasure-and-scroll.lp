% Rule 20. Gold and Gems kill beside a Thief. A Scroll kills with a Mage in its ring.

treasure(gold; gem).

kind((gold; gem; scroll), object).
name(gold, fr, "or"; gem, fr, "gemme"; scroll, fr, "parchemin").

looks(scroll, ring).

% A bitten Thief is living as a Vampire, so it guards nothing.
trap(Cell, treasure) :-
    living(Thief, thief),
    touches(Thief, Cell),
    present(Cell, Kind),
    treasure(Kind).

trap(Scroll, scroll) :-
    present(Scroll, scroll),
    near(Scroll, ring, Mage),
    living(Mage, mage).


#program causes.

_beside_thief(Cell, Thief) :- creature(Thief, thief), touches(Thief, Cell), present(Cell, Kind), treasure(Kind).

cause(trap(Cell, treasure), 20, theft(Thief)) :- _beside_thief(Cell, Thief), living(Thief, thief).
cites(theft(Thief), Thief) :- _beside_thief(_, Thief).

cause(harmless(Cell), 20, no_theft(Cell)) :- treasure(Kind), present(Cell, Kind).
cites(no_theft(Cell), Thief) :- _beside_thief(Cell, Thief).
_mourns(no_theft(Cell), Thief) :- _beside_thief(Cell, Thief).

_beside_mage(Scroll, Mage) :- present(Scroll, scroll), near(Scroll, ring, Mage), creature(Mage, mage).

cause(trap(Scroll, scroll), 20, curse(Mage)) :- _beside_mage(Scroll, Mage), living(Mage, mage).
cites(curse(Mage), Mage) :- _beside_mage(_, Mage).

cause(harmless(Scroll), 20, no_curse(Scroll)) :- present(Scroll, scroll).
_mourns(no_curse(Scroll), Mage) :- _beside_mage(Scroll, Mage).

wording(rule(20), en, "Gold, Gems and Scrolls").
wording(rule(20), fr, "l’Or, les Gemmes et les Parchemins").
wording(said(20, theft), en, "{tile} beside the Thief at {cell1}").
wording(said(20, theft), fr, "{tile} à côté du Voleur en {cell1}").
wording(said(20, no_theft), en, "{tile} with no living Thief beside it").
wording(said(20, no_theft), fr, "{tile} sans Voleur vivant à côté").
wording(said(20, curse), en, "Scroll with the Mage at {cell1} in its ring").
wording(said(20, curse), fr, "Parchemin voisin du Mage en {cell1}").
wording(said(20, no_curse), en, "Scroll with no living Mage in its ring").
wording(said(20, no_curse), fr, "Parchemin sans Mage vivant dans ses huit cases voisines").
