"""What happens along a walk, in the book's terms: the moves made, the tiles removed, and what is carried."""

from collections.abc import Sequence
from typing import NamedTuple

from couloir.base.book import Cell
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.game.atoms import STEP
from couloir.game.game import Game
from couloir.game.moves import State
from couloir.rules.ground_program import split_terms
from couloir.rules.rulebook import word_of


class Event(NamedTuple):
    """One move. `gained` and `lost` name carried things by their tiles."""

    source: Cell
    target: Cell
    way: str
    removed: tuple[Cell, ...]
    gained: tuple[str, ...]
    lost: tuple[str, ...]


def removed_cells(game: Game, fluents: int) -> tuple[Cell, ...]:
    return game.walk(sorted(int(term) for term in _first_arguments(game, fluents, "removed") if term.isdigit()))


def carried_things(game: Game, fluents: int) -> tuple[str, ...]:
    names = {tile.term: tile.name for tile in game.rulebook.tiles.values()}
    return tuple(names.get(term, word_of(term)) for term in _first_arguments(game, fluents, "carried"))


def counter_values(game: Game, state: State) -> dict[str, float]:
    """What is left of each counter, in the units that an author writes."""
    return {
        counter.name: in_units(game, counter.name, count)
        for counter, count in zip(game.counters, state.counts, strict=True)
    }


def in_units(game: Game, counter: str, count: int) -> float:
    per_unit = game.rulebook.per_unit.get(counter, 1)
    return count / per_unit if count % per_unit else count // per_unit


def legal_states(game: Game, path: Sequence[int]) -> list[State]:
    """The state on each cell of a walk from the Entrance. A walk that breaks a rule is bad input."""
    states = game.replay(path)
    if len(states) == len(path):
        return states
    entrance = game.strip.cell(game.entrance)
    if path[0] != game.entrance:
        raise InputError(_("a walk starts on the Entrance; put {cell} first").format(cell=entrance))
    if not states:
        raise InputError(_("the Entrance at {cell} is not safe, so no walk can start").format(cell=entrance))
    source, target = game.walk(path[len(states) - 1 : len(states) + 1])
    message = _("move {number} of the walk, from {source} to {target}, is not legal; `couloir why` can say why")
    raise InputError(message.format(number=len(states), source=source, target=target))


def events(game: Game, path: Sequence[int], *, plain_steps: bool = True) -> tuple[Event, ...]:
    """One for each move. Without `plain_steps`, those that are only a step and change nothing are left out."""
    moves = zip(map(game.move, path, path[1:]), legal_states(game, path), strict=False)
    return tuple(
        event(game, move.source, move.target, before)
        for move, before in moves
        if move and (plain_steps or not move.plain or move.ways[0].name != STEP)
    )


def event(game: Game, source: int, target: int, before: State) -> Event:
    """That of a legal move."""
    move = game.move(source, target)
    played = move and game.play(move, before)
    assert played
    after, outcome = played
    new, gone = after.fluents & ~before.fluents, before.fluents & ~after.fluents
    changes = (
        (removed_cells(game, new), carried_things(game, new), carried_things(game, gone))
        if new | gone
        else ((), (), ())
    )
    return Event(game.strip.cell(source), game.strip.cell(target), outcome.way, *changes)


def _first_arguments(game: Game, fluents: int, function: str) -> list[str]:
    names = game.conditions.names_of(fluents)
    return [split_terms(name[len(function) + 1 : -1])[0] for name in names if name.startswith(f"{function}(")]
