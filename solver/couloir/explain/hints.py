"""Hints for a reader: can the walk still win, and if not, where did it go wrong?

Each hint is about one move. Level 1 gives its page, level 2 the rule that it turns on, and level 3 its cells.
The playable page works out the same hints by itself (playable/static/hints.js), from these `SENTENCES`.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from couloir.base.book import Book, Cell
from couloir.base.errors import InputError
from couloir.base.i18n import N_, _
from couloir.base.words import capitalised
from couloir.explain.earlier_moves import effects
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import UNNAMED, WALKING, Cause, Moment, Transition
from couloir.explain.phrasing import amounts, rule_title, tile_at
from couloir.explain.why_move import counter_rule
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import legal_states
from couloir.solve.search.abstraction import TooCrowded
from couloir.solve.search.finder import Finder
from couloir.solve.search.walk_gaps import spell_out, typed_path, typed_stops

LEVELS = (1, 2, 3)
SENTENCES = {
    "won": N_("You have reached the Exit."),
    "noWalk": N_("You have done nothing wrong: no walk reaches the Exit of this book."),
    "onward": N_("You can still win. Look at page {page}."),
    "turnBack": N_("You can still win, by turning back. Look at page {page}."),
    "lookFor": N_("Look for the {tile}."),
    "plain": N_("Plain steps will take you there."),
    "moveTo": N_("Move to {cell}."),
    "makeFor": N_("Make for {cell}, starting with {following}."),
    "costs": N_("Getting there costs {cost}, and you have {left} ({counter})."),
    "lost": N_("You can no longer win. You went wrong on page {page}."),
    "missed": N_("You missed the {tile}."),
    "noReturn": N_("One of your moves there could not be taken back."),
    "mistake": N_("It was move {number}, from {source} to {target}: {cause}."),
    "mistakeStep": N_("It was move {number}, from {source} to {target}."),
    "withIt": N_("With the {tile} from {cell}, you could still have won."),
    "tooDear": N_("From {cell} the cheapest walk to the Exit costs {cost}, and you had {left} ({counter})."),
    "thinkOfName": N_("Think of this rule: {title}."),
    "thinkOfTitle": N_("Think of rule {number}: {title}."),
    "thinkOfNumber": N_("Think of rule {number}."),
}

_MOST_THINGS = 3  # that are tried as the one that a lost reader missed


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
        return Hint(True, _say("won"))
    if len(states) < len(path):
        return _fatal(explainer, path[: len(states) + 1])
    if rest := _winning(game, path[-1], states[-1]):
        return _onward(explainer, path, rest, level)
    number = _first_lost(game, path, states)
    if number == 0:
        return Hint(False, _say("noWalk"))
    return _lost(explainer, path, states, number, level)


def _winning(game: Game, cell: int, state: State) -> Path | None:
    """Along shortest walks, a reader who follows one hint after another never goes round in a circle.

    In a crowded book the shortest is too hard to find, and any will do.
    """
    finder = Finder(game, cell, state, game.ends[1])
    found = finder.find()
    return found if not found or finder.zones.is_crowded else finder.zones.shortest()


def _typed(game: Game, after: Sequence[Cell | str]) -> Path:
    """A fatal step may come before a "...", which then cannot be filled; the walk ends with that step."""
    try:
        return typed_path(game, after)
    except InputError:
        path, _unreached = spell_out(game, typed_stops(game, after))
        if len(game.replay(path)) == len(path):
            raise
        return path


def _first_lost(game: Game, path: Path, states: list[State]) -> int:
    """The first place in a lost walk from which no walk wins.

    A walker who can win later could win earlier, so halving finds it. A move that can be taken back loses nothing.
    """

    def is_lost(number: int) -> bool:
        return not Finder(game, path[number], states[number], game.ends[1]).find()

    moves = range(1, len(path))
    suspects = [0, *(at for at in moves if game.step(path[at], path[at - 1], states[at]) != states[at - 1])]
    return suspects[bisect_left(suspects, True, hi=len(suspects) - 1, key=is_lost)]


def _fatal(explainer: Explainer, path: Path) -> Hint:
    """The last move breaks a rule. Saying which spoils nothing, so every level does."""
    source, target = explainer.game.walk(path[-2:])
    explanation = explainer.move(source, target, explainer.after(path[:-1]))
    text = _("Move {number}, from {source} to {target}, breaks a rule: {cause}.")
    text = text.format(number=len(path) - 1, source=source, target=target, cause=explanation)
    return Hint(False, text, target.page, _rule_among(explanation.causes), target, (source, target), len(path) - 1)


def _lost(explainer: Explainer, path: Path, states: list[State], number: int, level: int) -> Hint:
    """Move `number` is legal, but no walk wins after it."""
    game = explainer.game
    source, target = game.walk(path[number - 1 : number + 1])
    explanation = explainer.move(source, target, explainer.after(path[:number]), costs=False)
    causes, details = explanation.causes, []
    kind = "mistake" if causes[1:] or causes[0].rule != WALKING else "mistakeStep"
    if missed := _missed(game, path, states, number):
        causes = (*effects(explainer.index, missed), *causes)
        details.append(_say("withIt", tile=tile_at(game, missed.target), cell=game.strip.cell(missed.target)))
    rule = _rule_among(causes)
    with suppress(TooCrowded):
        for index, cost in Finder(game, path[number], states[number], game.ends[1]).zones.overdrawn():
            name = game.counters[index].name
            details.append(_say("tooDear", cell=target, **amounts(game, name, cost, states[number].counts[index])))
            rule = rule or counter_rule(explainer.atoms(states[number]), name)
    sentences = [
        [_say("lost", page=source.page)],
        [_say("missed", tile=tile_at(game, missed.target))] if missed else [],
        [_say(kind, number=number, source=source, target=target, cause=explanation), *details],
    ]
    sentences[1] += [_think_of(game, rule)] if rule else [] if missed else [_say("noReturn")]
    told = (source.page, rule if level > 1 else None, target if level > 2 else None)
    return Hint(False, " ".join(chain(*sentences[:level])), *told, (source, target), number)


def _missed(game: Game, path: Path, states: list[State], number: int) -> Transition | None:
    """The move that picks up what the reader lacks: had they gone to fetch it, they would still win after the mistake.

    It is looked for among the first few things on a walk that wins from just before, near pages that they have seen.
    """
    rest = _winning(game, path[number - 1], states[number - 1]) or []
    along, pages = game.replay(rest, states[number - 1]), {cell.page for cell in game.walk(path)}
    steps = enumerate(map(Transition, rest, rest[1:], along, along[1:]), 1)
    for moves, step in islice(((moves, step) for moves, step in steps if _is_pickup(game, step)), _MOST_THINGS):
        gained = step.after.fluents & ~step.before.fluents & ~game.thresholds
        page = game.strip.cell(step.target).page
        if gained & states[-1].fluents or pages.isdisjoint(range(page - 1, page + 2)):
            continue
        wiser = [*_with_errand(path[:number], rest[: moves + 1]), path[number]]
        replayed = game.replay(wiser)
        if len(replayed) == len(wiser) and Finder(game, path[number], replayed[-1], game.ends[1]).find():
            return step
    return None


def _with_errand(path: Path, way: Path) -> Path:
    """`path`, with a trip to the end of `way` and back, from where `way` last leaves it. It may not be legal."""
    visits = {cell: at for at, cell in enumerate(path)}
    errand = way[max(at for at, cell in enumerate(way[:-1]) if cell in visits) :]
    fork = visits[errand[0]]
    return [*path[:fork], *errand, *reversed(errand[:-1]), *path[fork + 1 :]]


def _is_pickup(game: Game, step: Transition) -> bool:
    """Whether the move takes or uses something, unlike one that slays a monster or pays at a door."""
    gained = step.after.fluents & ~step.before.fluents & ~game.thresholds
    return bool(gained) and game.is_safe(step.target, step.before) and min(_yield_of(game, step), default=0) >= 0


def _yield_of(game: Game, step: Transition) -> list[int]:
    """What the move adds to each counter, budgets aside, beyond what it would if it were made again."""
    move = game.table.forced_move(step.source, step.target)
    again = step.before.fluents | step.after.fluents & ~game.thresholds

    def net(index: int, fluents: int) -> int:
        return move.amount(index, False, fluents) - move.amount(index, True, fluents)

    return [
        0 if counter.is_budget else net(index, step.before.fluents) - net(index, again)
        for index, counter in enumerate(game.counters)
    ]


def _onward(explainer: Explainer, path: Path, rest: Path, level: int) -> Hint:
    game = explainer.game
    moment = explainer.after(path)
    moves, causes = _key_move(explainer, set(path), moment, rest)
    along = game.replay(rest[: moves + 1], moment.state)
    cell, following = game.walk((rest[moves], rest[1]))
    rule, tile = _rule_among(causes), tile_at(game, rest[moves])
    is_named = rule is not None and rule_title(game.rulebook, rule).endswith(tile.name)
    is_thing = not is_named and _is_pickup(game, Transition(rest[moves - 1], rest[moves], along[-2], along[-1]))
    costs = [
        _say("costs", **amounts(game, counter.name, cost, moment.state.counts[index]))
        for index, counter in enumerate(game.counters)
        if counter.is_budget and (cost := moment.state.counts[index] - along[-1].counts[index])
    ]
    sentences = [
        [_say("turnBack" if rest[1] in path and moves > 1 else "onward", page=cell.page)],
        [_say("lookFor", tile=tile)] if is_thing else [],
        [
            _say("makeFor" if moves > 1 else "moveTo", cell=cell, following=following),
            *(f"{capitalised(str(cause))}." for cause in causes[:1]),
            *costs,
        ],
    ]
    sentences[1] += [_think_of(game, rule)] if rule else [] if is_thing else [_say("plain")]
    told = (cell.page, rule if level > 1 else None, cell if level > 2 else None)
    return Hint(True, " ".join(chain(*sentences[:level])), *told)


def _key_move(explainer: Explainer, visited: set[int], moment: Moment, rest: Path) -> tuple[int, list[Cause]]:
    """How many moves lead to the next cell that takes some thought, and the reasons for that cell.

    It looks no further than the next page of new ground.
    """
    game, page = explainer.game, None
    for moves, step in enumerate(zip(rest, rest[1:], game.replay(rest, moment.state)[1:], strict=False), 1):
        source, target, after = step
        changes = (after.fluents ^ moment.state.fluents) & ~game.thresholds
        if changes or target not in visited:
            atoms = explainer.atoms(moment.state)
            if changes or not atoms.has("move", source, target, "step"):
                way, *done = explainer.move(source, target, moment, costs=False).causes
                causes = [*done, way] if atoms.has("move", source, target, "step") else [way, *done]
                return moves, sorted(causes, key=lambda cause: cause.rule in UNNAMED)
            if atoms.has("_puzzling", target) or not game.is_safe(target, game.opening):
                return moves, sorted(explainer.cell(target, moment).causes, key=lambda cause: cause.rule in UNNAMED)
            page = page or game.strip.cell(source).page
            if game.strip.cell(target).page != page:
                return moves, []
        moment = moment.then(source, target, after)
    return len(rest) - 1, []


def _rule_among(causes: Sequence[Cause]) -> int | str | None:
    return next((cause.rule for cause in causes if cause.rule not in UNNAMED), None)


def _think_of(game: Game, rule: int | str) -> str:
    title = rule_title(game.rulebook, rule)
    if isinstance(rule, str):
        return _say("thinkOfName", title=title or rule)
    return _say("thinkOfTitle" if title else "thinkOfNumber", number=rule, title=title)


def _say(key: str, **fields: object) -> str:
    return _(SENTENCES[key]).format(**fields)
