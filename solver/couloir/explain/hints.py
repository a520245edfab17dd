"""Hints for a reader: can the walk still win, and if not, where did it go wrong?

Each hint is about one move. Level 1 gives its page, level 2 the rule that it turns on, and level 3 its cells.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from couloir.book import Book, Cell
from couloir.errors import InputError
from couloir.explain.explainer import Explainer
from couloir.explain.model import UNNAMED, Cause, Moment
from couloir.explain.phrasing import wording
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import legal_states
from couloir.i18n import _
from couloir.search.finder import Finder
from couloir.search.walk_gaps import spell_out, typed_path
from couloir.words import capitalised

LEVELS = (1, 2, 3)


@dataclass(frozen=True)
class Hint:
    """`page`, `rule` and `cell` are what the sentences of `hint` give away, and None where they give nothing.

    If the reader went wrong, `mistake` is that move's two cells and `mistake_number` counts it from 1.
    """

    can_win: bool
    hint: str
    page: int | None = None
    rule: int | str | None = None
    cell: Cell | None = None
    mistake: tuple[Cell, Cell] | None = None
    mistake_number: int | None = None


def hint(book: Book, after: Sequence[Cell | str] = (), level: int = 1) -> Hint:
    """A hint for a reader who has walked `after` from the Entrance. The walk may end in, or hold, a fatal step."""
    return hint_with(Explainer(book), after, level)


def hint_with(explainer: Explainer, after: Sequence[Cell | str] = (), level: int = 1) -> Hint:
    if level not in LEVELS:
        raise InputError(_("a hint's level is 1, 2 or 3"))
    game = explainer.game
    entrance, goal = game.ends
    path = _typed(game, after) or [entrance]
    if path[0] != entrance:
        legal_states(game, path)
    states = game.replay(path)
    if not states:
        return Hint(False, _("No walk can start: {cause}.").format(cause=explainer.cell(entrance)))
    if path[len(states) - 1] == goal:
        if len(states) < len(path):
            message = _("the walk ends on the Exit, at {exit}, so it cannot go on to {cell}")
            raise InputError(message.format(exit=game.strip.cell(goal), cell=game.strip.cell(path[len(states)])))
        return Hint(True, _("You have reached the Exit."))
    if len(states) < len(path):
        return _fatal(explainer, path[: len(states) + 1])
    # Along shortest walks, a reader who follows one hint after another never goes round in a circle.
    finder = Finder(game, path[-1], states[-1], goal)
    if rest := finder.find() and finder.shortest():
        return _onward(explainer, path, rest, level)
    number = _first_lost(game, path, states)
    if number == 0:
        return Hint(False, _("You have done nothing wrong: no walk reaches the Exit of this book."))
    return _lost(explainer, path[: number + 1], level)


def _typed(game: Game, after: Sequence[Cell | str]) -> Path:
    """A fatal step may come before a "...", which then cannot be filled; the walk ends with that step."""
    try:
        return typed_path(game, after)
    except InputError:
        path, _unreached = spell_out(game, [None if word in ("...", "…") else game.book.locate(word) for word in after])
        if len(game.replay(path)) == len(path):
            raise
        return path


def _first_lost(game: Game, path: Path, states: list[State]) -> int:
    """The first place in a lost walk from which no walk wins.

    A walker who can win later could win earlier, so halving finds it. A move that can be taken back loses nothing.
    """
    suspects = [0] + [
        number
        for number in range(1, len(path))
        if game.step(path[number], path[number - 1], states[number]) != states[number - 1]
    ]
    low, high = 0, len(suspects) - 1
    while low < high:
        middle = (low + high) // 2
        if Finder(game, path[suspects[middle]], states[suspects[middle]], game.ends[1]).find():
            low = middle + 1
        else:
            high = middle
    return suspects[low]


def _fatal(explainer: Explainer, path: Path) -> Hint:
    """The last move breaks a rule. Saying which spoils nothing, so every level does."""
    source, target = explainer.game.walk(path[-2:])
    explanation = explainer.move(source, target, explainer.after(path[:-1]))
    text = _("Move {number}, from {source} to {target}, breaks a rule: {cause}.")
    text = text.format(number=len(path) - 1, source=source, target=target, cause=explanation)
    return Hint(False, text, target.page, _rule_among(explanation.causes), target, (source, target), len(path) - 1)


def _lost(explainer: Explainer, path: Path, level: int) -> Hint:
    """The last move is legal, but no walk wins after it."""
    source, target = explainer.game.walk(path[-2:])
    explanation = explainer.move(source, target, explainer.after(path[:-1]))
    rule = _rule_among(explanation.causes)
    sentences = [
        _("You can no longer win. You went wrong on page {page}.").format(page=source.page),
        _think_of(explainer.game, rule) if rule else _("One of your moves there could not be taken back."),
        _("It was move {number}, from {source} to {target}: {cause}.").format(
            number=len(path) - 1, source=source, target=target, cause=explanation
        ),
    ]
    told = (source.page, rule if level > 1 else None, target if level > 2 else None)
    return Hint(False, " ".join(sentences[:level]), *told, (source, target), len(path) - 1)


def _onward(explainer: Explainer, path: Path, rest: Path, level: int) -> Hint:
    game = explainer.game
    key, causes = _key_move(explainer, path, rest)
    cell, following = game.walk((key, rest[1]))
    rule = _rule_among(causes)
    if rest[1] in path and rest[1] != key:
        opening = _("You can still win, by turning back. Look at page {page}.")
    else:
        opening = _("You can still win. Look at page {page}.")
    where = _("Move to {cell}.") if cell == following else _("Make for {cell}, starting with {following}.")
    sentences = [
        opening.format(page=cell.page),
        _think_of(game, rule) if rule else _("Plain steps will take you there."),
        " ".join(
            [where.format(cell=cell, following=following), *(f"{capitalised(str(each))}." for each in causes[:1])]
        ),
    ]
    return Hint(True, " ".join(sentences[:level]), cell.page, rule if level > 1 else None, cell if level > 2 else None)


def _key_move(explainer: Explainer, path: Path, rest: Path) -> tuple[int, list[Cause]]:
    """The next cell that takes some thought, with the reasons. It looks no further than the next page of new ground."""
    game, visited = explainer.game, set(path)
    moment: Moment = explainer.after(path)
    page = None
    for (source, target), after in zip(pairwise(rest), game.replay(rest, moment.state)[1:], strict=True):
        changes = (after.fluents ^ moment.state.fluents) & ~game.thresholds
        if changes or target not in visited:
            atoms = explainer.atoms(moment.state)
            if changes or not atoms.has("move", source, target, "step"):
                causes = explainer.move(source, target, moment).causes
                return target, sorted(causes, key=lambda cause: cause.rule in UNNAMED)
            if atoms.has("_puzzling", target) or not game.is_safe(target, game.opening):
                causes = explainer.cell(target, moment).causes
                return target, sorted(causes, key=lambda cause: cause.rule in UNNAMED)
            page = page or game.strip.cell(source).page
            if game.strip.cell(target).page != page:
                return target, []
        moment = moment.then(source, target, after)
    return rest[-1], []


def _rule_among(causes: Sequence[Cause]) -> int | str | None:
    return next((cause.rule for cause in causes if cause.rule not in UNNAMED), None)


def _think_of(game: Game, rule: int | str) -> str:
    title = wording(game, f"rule({str(rule).replace('-', '_')})")
    if isinstance(rule, str):
        return _("Think of this rule: {title}.").format(title=title or rule)
    if title:
        return _("Think of rule {number}: {title}.").format(number=rule, title=title)
    return _("Think of rule {number}.").format(number=rule)
