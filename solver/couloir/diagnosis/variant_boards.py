"""What each variant's opening board shows: its rooms, its flaws, and how far it differs from the unedited book's."""

from collections import Counter
from collections.abc import Sequence

from couloir.diagnosis.masks import UNEDITED, union, with_a_new
from couloir.diagnosis.variants import Edits, Variants
from couloir.game.conditions import members
from couloir.game.moves import Step


class OpeningBoards:
    def __init__(self, variants: Variants, strict: bool) -> None:
        self._variants, self._values = variants, variants.opening
        rooms = {} if strict else variants.atoms.rooms(variants.game.book)
        self._rooms = {  # by cell and room, the variants in which that cell is in that room
            cell: {room: variants.holds(self._values, literal) for room, literal in literals.items()}
            for cell, literals in rooms.items()
        }

    def free(self, passage: Step) -> int:
        """The variants in which the passage lies inside a room, and so is part of no route."""
        one, other = self._rooms.get(passage[0]), self._rooms.get(passage[1])
        return union(mask & other.get(room, 0) for room, mask in one.items()) if one and other else 0

    def in_a_room(self, cell: int) -> int:
        return union(self._rooms.get(cell, {}).values())

    def flawed(self) -> int:
        """The variants that are not books. A flaw of the unedited book only comes of leaving other pages out."""
        flaws = self._variants.program.atoms("flaw")
        return with_a_new(self._variants.holds(self._values, literal) for _terms, literal in flaws)

    def disturbed(self, edits: Sequence[Edits], among: int) -> Counter[int]:
        """For each variant, how many cells that it does not edit become safe or cease to be."""
        counts: Counter[int] = Counter()
        for cell in self._variants.atoms.dangers:
            safe = self._variants.safe(self._values, cell)
            counts.update(
                each for each in members((~safe if safe & UNEDITED else safe) & among) if cell not in edits[each]
            )
        return counts
