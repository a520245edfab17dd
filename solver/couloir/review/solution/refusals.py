"""The moves from a cell that a reader may try, and that the rules refuse for a reason that is not obvious."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from couloir.base.i18n import _
from couloir.explain.explanation import Cause, Moment
from couloir.review.solution.reader import Reader
from couloir.review.solution.steps import StepKind, in_words


class RefusedMove(NamedTuple):
    kind: StepKind
    source: int
    target: int
    causes: tuple[Cause, ...]
    clause: str
    gist: str


def refusals(reader: Reader, source: int, moment: Moment, wanted: Callable[[int], bool]) -> Iterator[RefusedMove]:
    """One for each `wanted` target: a neighbour that is not safe, or the end of a move that cannot be made."""
    game, state = reader.game, moment.state
    if source in game.grounding.goals:
        return
    atoms = reader.atoms(state)
    offered = atoms.cells([target for target, _way in atoms.rest("move", source)])
    unsafe = set(atoms.unsafe_beside(source)).difference(offered)
    # A jump or the like is worth telling if a cell off the route, which decides it, is not what it looks like.
    misleading = [
        target
        for target, decider in atoms.special_refusals(source)
        if decider not in reader.on_walk and reader.looks_open(decider, state) != game.is_safe(decider, state)
    ]
    for target in sorted({*unsafe, *offered, *misleading}):
        if not wanted(target) or game.step(source, target, state):
            continue
        kind: StepKind = "trap" if reader.looks_open(target, state) else "doubt"
        if target not in unsafe:
            causes = reader.explainer.move(source, target, moment).causes
            message = _("You cannot go from {source} to {target}: {causes}")
            text = message.format(
                source=game.strip.cell(source), target=game.strip.cell(target), causes=in_words(causes)
            )
            yield RefusedMove(kind, source, target, causes, text, "")
            continue
        if kind == "doubt" and reader.is_plainly_shut(target, state):
            continue
        explanation = reader.explained(target, moment)
        if kind == "doubt" and atoms.rest("cause", f"remark({target})"):
            # A remark tells of something that almost makes the cell safe.
            remarks = [cause for cause in explanation.also if not cause.text.startswith(str(game.strip.cell(target)))]
            explanation = replace(explanation, causes=(*explanation.causes, *remarks[:1]))
        if kind == "trap" or explanation.cells[1:]:
            yield RefusedMove(kind, source, target, explanation.causes, *reader.clause(target, explanation, state))
