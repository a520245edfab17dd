"""A title for a book that was given none."""

from dataclasses import replace

from couloir.base.book import Book
from couloir.base.i18n import N_, _
from couloir.generator.dice import Dice
from couloir.generator.request import FIRST_PAGE

_PLACES = (
    N_("The Crypt of {owner}"),
    N_("The Cellars of {owner}"),
    N_("The Long Stair of {owner}"),
    N_("The Drowned Halls of {owner}"),
    N_("The Labyrinth of {owner}"),
    N_("The Last Corridor of {owner}"),
    N_("The Galleries of {owner}"),
    N_("The Hollow Tower of {owner}"),
)
_OWNERS = ("Morvane", "Karsk", "Sombreval", "Vorgrim", "Malpertuis", "Dunmarrow", "Brisegrim", "Torvald", "Gravenne")


def titled(draft: Book, seed: int) -> Book:
    """A later chapter of a volume gets another title from the same seed."""
    dice = Dice(f"title {seed + draft.first_page - FIRST_PAGE}")
    return replace(draft, title=_(dice.pick(_PLACES)).format(owner=dice.pick(_OWNERS)))
