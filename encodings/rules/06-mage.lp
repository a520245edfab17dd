% Rule 6. A Mage calms the Ghosts of its page. A Scroll in its ring makes it hostile.

kind(mage, creature).

looks(mage, ring).

mage_on(Page) :- living(Mage, mage), page(Mage, Page).
ghost_on(Page, Ghost) :- living(Ghost, ghost), page(Ghost, Page).

calmed(Ghost) :- mage_on(Page), ghost_on(Page, Ghost).

hostile(Mage, mage) :-
    living(Mage, mage),
    near(Mage, ring, Scroll),
    present(Scroll, scroll).


#program causes.

_mage_at(Page, Mage) :- creature(Mage, mage), page(Mage, Page).
_ghost_and_mage(Ghost, Mage) :- ghost_on(Page, Ghost), _mage_at(Page, Mage).

cause(spared(Ghost), 6, calm(Mage)) :- _ghost_and_mage(Ghost, Mage), living(Mage, mage).
cites(calm(Mage), Mage) :- living(Mage, mage).

cause(remark(Ghost), 6, no_calm(Mage)) :- _ghost_and_mage(Ghost, Mage), not calmed(Ghost).
_mourns(no_calm(Mage), Mage) :- creature(Mage, mage).

_reads_scroll(Mage, Scroll) :- living(Mage, mage), near(Mage, ring, Scroll), present(Scroll, scroll).
cause(hostile(Mage, mage), 6, spell(Scroll)) :- _reads_scroll(Mage, Scroll).
cites(spell(Scroll), Scroll) :- _reads_scroll(_, Scroll).

cause(harmless(Mage), 6, no_spell) :- living(Mage, mage).

wording(rule(6), en, "the Mage").
wording(rule(6), fr, "le Mage").
wording(said(6, calm), en, "Ghost calmed by the Mage at {cell1}, on the same page").
wording(said(6, calm), fr, "Fantôme apaisé par le Mage en {cell1}, sur la même page").
wording(said(6, no_calm), en, "the Mage at {cell1} is not alive to calm the Ghost").
wording(said(6, no_calm), fr, "le Mage en {cell1} n’est plus en vie pour apaiser le Fantôme").
wording(said(6, spell), en, "Mage with the Scroll at {cell1} in its ring").
wording(said(6, spell), fr, "Mage voisin du Parchemin en {cell1}").
wording(said(6, no_spell), en, "Mage with no Scroll in its ring").
wording(said(6, no_spell), fr, "Mage sans Parchemin dans ses huit cases voisines").
