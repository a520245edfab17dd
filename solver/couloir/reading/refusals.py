"""The moves from a cell that a reader may try, and that the rules refuse for a reason that is not obvious."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from couloir.explain.atoms import unpack
from couloir.explain.model import Cause, Moment
from couloir.game.moves import State
from couloir.i18n import _
from couloir.reading.model import StepKind, in_words
from couloir.reading.reader import Reader


class Refusal(NamedTuple):
    kind: StepKind
    source: int
    target: int
    causes: tuple[Cause, ...]
    clause: str
    gist: str


def refusals(reader: Reader, source: int, moment: Moment, wanted: Callable[[int], bool]) -> Iterator[Refusal]:
    """One for each `wanted` target: a neighbour that is not safe, or the end of a move that cannot be made."""
    game, state = reader.game, moment.state
    if source in game.grounding.goals:
        return
    atoms = reader.atoms(state)
    offered = atoms.cells([target for target, _way in atoms.rest("move", source)])
    unsafe = set(unsafe_neighbours(reader, source, state)).difference(offered)
    for target in sorted({*unsafe, *offered, *_misleading(reader, source, state)}):
        if not wanted(target) or game.step(source, target, state):
            continue
        kind: StepKind = "trap" if reader.looks_open(target, state) else "doubt"
        if target not in unsafe:
            causes = reader.explainer.move(source, target, moment).causes
            message = _("You cannot go from {source} to {target}: {causes}")
            text = message.format(
                source=game.strip.cell(source), target=game.strip.cell(target), causes=in_words(causes)
            )
            yield Refusal(kind, source, target, causes, text, "")
            continue
        explanation = reader.explainer.cell(target, moment)
        if kind == "doubt" and atoms.rest("cause", f"remark({target})"):
            # A remark tells of something that almost makes the cell safe.
            remarks = [cause for cause in explanation.also if not cause.text.startswith(str(game.strip.cell(target)))]
            explanation = replace(explanation, causes=(*explanation.causes, *remarks[:1]))
        if kind == "trap" or explanation.cells[1:]:
            yield Refusal(kind, source, target, explanation.causes, *reader.clause(target, explanation, state))


def unsafe_neighbours(reader: Reader, cell: int, state: State) -> list[int]:
    atoms = reader.atoms(state)
    return sorted(atoms.cells([target for (target,) in atoms.rest("_harms", cell)]))


def _misleading(reader: Reader, source: int, state: State) -> Iterator[int]:
    """Where a special move might lead, if some cell off the route were what it looks like."""
    atoms = reader.atoms(state)
    for claim, _rule, reason in atoms.starting("cause", f"refused({source},"):
        needs = [unpack(need) for (need,) in atoms.rest("needs", reason)]
        cells = atoms.cells([about[0] for topic, about in needs if topic == "status" and about])
        if any(
            reader.looks_open(cell, state) != reader.game.is_safe(cell, state) for cell in set(cells) - reader.on_walk
        ):
            yield from atoms.cells(unpack(claim)[1][1:])
