% Rule 6. A Mage calms the Ghosts of its page. A Scroll in its ring makes it hostile.

kind(mage, creature).

looks(mage, ring).

mage_on(Page) :- living(Mage, mage), page(Mage, Page).

calmed(Ghost) :-
    living(Ghost, ghost),
    page(Ghost, Page),
    mage_on(Page).

hostile(Mage, mage) :-
    living(Mage, mage),
    near(Mage, ring, Scroll),
    present(Scroll, scroll).
