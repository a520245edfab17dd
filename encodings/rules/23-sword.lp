% Rule 23. A Sword slays Dragons on its page and the two beside it, and is lost on leaving those pages.

kind(sword, object).
name(sword, fr, "épée").

sword_page(Page) :- tile(Sword, sword), page(Sword, Page).
sword_reaches(Home, Page) :- sword_page(Home), within_one_page(Home, Page).

dragon_on(Page, Dragon) :- guise(Dragon, dragon), page(Dragon, Page).

fluent(removed(Sword)) :- tile(Sword, sword).
fluent(carried(sword, Home)) :- sword_page(Home).
fluent(removed(Dragon)) :- dragon_on(Page, Dragon), sword_reaches(_, Page).

gains(Sword, (removed(Sword); carried(sword, Home))) :- present(Sword, sword), page(Sword, Home).

slayable(Dragon) :-
    living(Dragon, dragon),
    dragon_on(Page, Dragon),
    sword_reaches(Home, Page),
    holds(carried(sword, Home)).

page_wanted(Page) :- sword_reaches(_, Page).
in_sword_range(From, Home) :- sword_reaches(Home, Page), on_page(Page, From).

loses(From, To, Way, carried(sword, Home)) :-
    in_sword_range(From, Home),
    not in_sword_range(To, Home),
    move(From, To, Way).


#program causes.

cause(harmless(Sword), 23, harmless_tile) :- present(Sword, sword).
cause(removes(Sword, Sword), 23, picked_up) :- tile(Sword, sword).
cause(loses(From, To), 23, sword_left(Home)) :- loses(From, To, _, carried(sword, Home)), holds(carried(sword, Home)).

_slain_by_rule(Dragon, 23) :- living(Dragon, dragon).

% Why a Dragon cannot be slain. Its Swords are those that were printed within one page of it.
_sword_at(Home, Sword) :- tile(Sword, sword), page(Sword, Home).
_sword_for_page(Page, Sword) :- _sword_at(Home, Sword), sword_reaches(Home, Page).
_unslain_on(Page, Dragon) :- living(Dragon, dragon), page(Dragon, Page), not slayable(Dragon).

_unslain(Dragon, no_sword(Dragon)) :- _unslain_on(Page, Dragon), not _sword_for_page(Page, _).
_unslain(Dragon, sword_waits(Dragon, Sword)) :-
    _unslain_on(Page, Dragon),
    _sword_for_page(Page, Sword),
    present(Sword, sword).
_unslain(Dragon, sword_gone(Dragon, Sword)) :-
    _unslain_on(Page, Dragon),
    _sword_for_page(Page, Sword),
    holds(removed(Sword)).
_mentions(sword_waits(Dragon, Sword), Sword) :- _unslain(Dragon, sword_waits(Dragon, Sword)).
_mentions(sword_gone(Dragon, Sword), Sword) :- _unslain(Dragon, sword_gone(Dragon, Sword)).

_sword_short_of(Page, Sword) :-
    _sword_for_page(Last, Sword),
    within_one_page(Last, Page),
    not _sword_for_page(Page, Sword).

cause(missed(Dragon, Sword, Sword, Dragon), 23, sword_far(Sword)) :-
    _unslain_on(Page, Dragon),
    _sword_short_of(Page, Sword).

wording(rule(23), en, "the Sword").
wording(rule(23), fr, "l’Épée").
wording(said(23, sword_left), en, "the Sword from page {1} is lost, more than one page from where it lay").
wording(said(23, sword_left), fr, "l’Épée de la page {1} est perdue, car le marcheur s’en est éloigné de plus d’une page").
wording(said(23, no_sword), en, "no Sword lies within one page of the Dragon at {cell1}").
wording(said(23, no_sword), fr, "aucune Épée ne se trouve à une page au plus du Dragon en {cell1}").
wording(said(23, sword_waits), en, "the Dragon at {cell1} takes a Sword, and the one at {cell2} has not been picked up").
wording(said(23, sword_waits), fr, "il faut une Épée contre le Dragon en {cell1}, et celle de {cell2} n’a pas été ramassée").
wording(said(23, sword_gone), en, "the Dragon at {cell1} takes a Sword, and the one from {cell2} has been lost or burnt").
wording(said(23, sword_gone), fr, "il faut une Épée contre le Dragon en {cell1}, et celle de {cell2} a été perdue ou brûlée").
wording(said(23, sword_far), en, "the Sword at {cell1} lies one page too far from the Dragon at {cell}").
wording(said(23, sword_far), fr, "l’Épée en {cell1} est une page trop loin du Dragon en {cell}").
