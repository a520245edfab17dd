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

beside_thief(Cell, Thief) :- creature(Thief, thief), touches(Thief, Cell), present(Cell, Kind), treasure(Kind).

cause(trap(Cell, treasure), 20, theft(Thief)) :- beside_thief(Cell, Thief), living(Thief, thief).
cites(theft(Thief), Thief) :- beside_thief(_, Thief).

cause(harmless(Cell), 20, no_theft(Cell)) :- treasure(Kind), present(Cell, Kind).
cites(no_theft(Cell), Thief) :- beside_thief(Cell, Thief).
mourns(no_theft(Cell), Thief) :- beside_thief(Cell, Thief).

beside_mage(Scroll, Mage) :- present(Scroll, scroll), near(Scroll, ring, Mage), creature(Mage, mage).

cause(trap(Scroll, scroll), 20, curse(Mage)) :- beside_mage(Scroll, Mage), living(Mage, mage).
cites(curse(Mage), Mage) :- beside_mage(_, Mage).

cause(harmless(Scroll), 20, no_curse(Scroll)) :- present(Scroll, scroll).
mourns(no_curse(Scroll), Mage) :- beside_mage(Scroll, Mage).

wording(rule(20), en, "Gold, Gems and Scrolls").
wording(rule(20), fr, "l’Or, les Gemmes et les Parchemins").
wording(theft, en, "{tile} beside the Thief at {cell1}").
wording(theft, fr, "{tile} à côté du Voleur en {cell1}").
wording(no_theft, en, "{tile} with no living Thief beside it").
wording(no_theft, fr, "{tile} sans Voleur vivant à côté").
wording(curse, en, "Scroll with the Mage at {cell1} in its ring").
wording(curse, fr, "Parchemin voisin du Mage en {cell1}").
wording(no_curse, en, "Scroll with no living Mage in its ring").
wording(no_curse, fr, "Parchemin sans Mage vivant dans ses huit cases voisines").
