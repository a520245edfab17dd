"""A quick guess at who can win, and so at which edits are worth playing and which weapons are idle.

An optimist goes wherever he can, keeps all that he could gain anywhere, and tries again. So he has one state for each
variant, where a real walker has one for each choice of weapons. But a weapon may do harm too. So he may also step as if
he had gained nothing, or as if he had shunned the weapons that the path does not need and the variant does not print.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from couloir.base.book import EMPTY
from couloir.checking.reliance import served_by
from couloir.diagnosis.faults import Inspection, PathFault
from couloir.diagnosis.masks import ANYONE, has, union
from couloir.diagnosis.stretch import Stretch, near, stretch_round
from couloir.diagnosis.variants import Edits, Values, Variants, editors_of


def optimists(
    inspection: Inspection, stretch: Stretch, edits: Sequence[Edits], variants: Variants, barred: Collection[int] = ()
) -> int:
    """The variants in which he gets across the stretch. The path's obstacles let him through, except the `barred`."""
    path, editors = stretch.path, editors_of(edits)
    arrivals = (index - stretch.first for index in inspection.refused)
    forced = {(path[at - 1], path[at]) for at in arrivals if 0 < at < len(path) and path[at] not in barred}
    weapons = variants.atoms.arrival_effects
    shunned = {cell: ~editors.get(cell, 0) for cell in weapons if not is_needed(inspection, cell)}
    reached = defaultdict(int, {path[0]: variants.everyone})

    def spread(values: Values, shunning: Mapping[int, int]) -> Values:
        """Reach all that these boards allow. The result is the boards with what was gained on the way."""
        gained: dict[str, int] = {}
        unexplored = dict(reached)
        while unexplored:
            cell, mask = unexplored.popitem()
            for other in {*variants.ways_from(cell), *(other for source, other in forced if source == cell)}:
                effects, is_forced = variants.step(values, cell, other), (cell, other) in forced
                going = 0 if other not in stretch.cells else mask if is_forced else mask & effects.open
                for name, owners in effects.gained.items():
                    takers = going & owners & ~shunning.get(other, 0)
                    gained[name] = gained.get(name, variants.fluent(values, name)) | takers
                going &= ANYONE if is_forced else effects.stealthy | variants.safe(values, other)
                if fresh := going & ~reached.get(other, 0):
                    reached[other] |= fresh
                    unexplored[other] = unexplored.get(other, 0) | fresh
        return variants.changed(values, gained)

    wary = greedy = first = variants.boards(inspection.states[stretch.first].fluents)
    while True:
        earlier = [dict(reached), wary, greedy]
        spread(first, dict.fromkeys(stretch.cells, ANYONE))
        wary, greedy = spread(wary, shunned), spread(greedy, {})
        if earlier == [reached, wary, greedy]:
            lacking = (~variants.fluent(greedy, name) for name in variants.names(stretch.needed_later))
            return reached[path[-1]] & ~union(lacking)


def idle_among(inspection: Inspection, target: PathFault, weapons: Sequence[int]) -> list[int]:
    """The weapons that the path does not need. If it is only a guess, also those that another can stand in for."""
    needed = [cell for cell in weapons if is_needed(inspection, cell)]
    if needed and not inspection.is_spelled_out:
        edits = [{cell: EMPTY} for cell in needed]
        stretch, game = stretch_round(inspection, target, needed), inspection.game
        variants = Variants(game, near(game, stretch.cells), edits, inspection.states[stretch.first].fluents)
        winners = optimists(inspection, stretch, edits, variants)
        needed = [cell for index, cell in enumerate(needed) if not has(winners, index)]
    return [cell for cell in weapons if cell not in needed]


def is_needed(inspection: Inspection, weapon: int) -> bool:
    """Whether the path takes this weapon for a step that it could not make otherwise, and that no leak goes round."""
    game, path, states = inspection.game, inspection.path, inspection.states
    doubtful = {*inspection.refused, *(index for fault in inspection.faults if fault.leak for index in fault.steps)}
    if weapon not in path or (first := path.index(weapon)) in inspection.refused:
        return False
    if weapon not in game.table.arrival_effects():  # it works from where it lies, as a Mask does
        onward = (index for index in range(1, len(path)) if path[index - 1] == weapon and index not in doubtful)
        return any(not game.is_safe(path[index], states[index]) for index in onward)
    arrivals = list(zip([None, *path[:-1]], path, strict=True))
    return not doubtful.issuperset(served_by(game, arrivals, [states[0], *states], first))
