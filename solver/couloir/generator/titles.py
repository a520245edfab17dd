"""A title for a book that was given none."""

from couloir.base.i18n import N_, _
from couloir.generator.dice import Dice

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


def title(seed: int) -> str:
    dice = Dice(f"title {seed}")
    return _(dice.pick(_PLACES)).format(owner=dice.pick(_OWNERS))
