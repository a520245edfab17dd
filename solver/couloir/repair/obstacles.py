"""A walk through the fewest obstacles, by optimisation in clingo.

The program (repair/obstacles.lp) is a relaxation: it forgets that a walker can lose things or be shut in. So its
optimum is only accepted once the exact engine finds a walk through those cells. A set that fails is ruled out, and the
program is asked again.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import clingo

from couloir.game.conditions import bits
from couloir.game.game import Game, Path
from couloir.game.moves import Move, State
from couloir.graphs import closure, strong_components
from couloir.i18n import _
from couloir.limits import report
from couloir.repair.forcing import Forced, Step, arrival_effects
from couloir.repair.programs import program
from couloir.search.finder import Finder

_MOST_ROUNDS = 12
_MOST_READS = 6


def crossings(game: Game) -> list[Step]:
    """The moves that only an obstacle prevents, for a game that was ground with repair/crossings.lp."""
    pairs = (arguments.partition(",") for arguments, _literal in game.program.shown.get("crossing", ()))
    return [(int(source), int(target)) for source, _comma, target in pairs]


def force_a_way(game: Game, start: int, state: State, goal: int) -> Path | None:
    """A path to `goal` that enters as few forbidden cells as any, with counters left aside; None if there is none."""
    report(_("looking for the fewest obstacles"))
    free = Forced(game, counting=False)
    steps = [step for step in crossings(game) if step[0] != game.ends[1]]
    facts = "\n".join(_facts(free, steps, start, state, goal))
    tried: set[int] = set()
    for round_number in range(_MOST_ROUNDS):
        cleared = _optimum(facts)
        if cleared is None:
            return None
        tried |= cleared
        if path := _through(game, [step for step in steps if step[1] in cleared], start, state, goal):
            return path
        facts += f"refuted({round_number})." + "".join(f"member({round_number},{cell})." for cell in cleared)
    # The relaxation keeps promising too much here, so settle for few obstacles: any unsure move may be forced.
    return _cheapest(game, steps, start, goal)


def _through(game: Game, steps: list[Step], start: int, state: State, goal: int) -> Path | None:
    return Finder(Forced(game, steps, counting=False), start, state, goal).find()


def _cheapest(game: Game, steps: list[Step], start: int, goal: int) -> Path | None:
    """The path with the fewest steps that are not always legal, by a breadth-first search in waves."""
    unsure = defaultdict(list)
    for source, target in steps:
        unsure[source].append(target)
    before = {start: start}
    wave = [start]
    while wave and goal not in before:
        for cell in wave:  # which grows as it is read
            sure = [move.target for move in game.moves_from(cell) if move.target not in unsure[cell]]
            wave += [target for target in sure if target not in before]
            before |= {target: cell for target in sure if target not in before}
        beyond = {target: cell for cell in wave for target in unsure[cell] if target not in before}
        before |= beyond
        wave = list(beyond)
    if goal not in before:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]


def _optimum(facts: str) -> set[int] | None:
    control = clingo.Control(["--warn=none", "--opt-strategy=usc"])
    control.add(program("obstacles") + facts)
    control.ground([("base", [])])
    best = None
    with control.solve(yield_=True) as models:
        for model in models:
            best = {symbol.arguments[0].number for symbol in model.symbols(shown=True)}
    return best


def _facts(game: Game, steps: list[Step], start: int, state: State, goal: int) -> Iterator[str]:
    moves = [move for cell in range(game.strip.size) for move in game.moves_from(cell)]
    keys = {move: _keys(game, move, state) for move in moves if not move.plain}
    sure = defaultdict(list)
    for move in moves:
        if move.plain or keys[move] == [0]:
            sure[move.source].append(move.target)
    areas = strong_components(range(game.strip.size), sure.__getitem__)
    area = {cell: index for index, cells in enumerate(areas) for cell in cells}
    # What is reached anyway needs no reasoning, and is most of a long book.
    area |= dict.fromkeys(closure([start], sure.__getitem__), area[start])
    yield f"origin({area[start]}). destination({area[goal]})."
    links = {(area[source], area[target]) for source, targets in sure.items() for target in targets}
    yield from (f"link({one},{other})." for one, other in sorted(links) if other not in (one, area[start]))
    entries = {(area[source], target) for source, target in steps if area[target] not in (area[source], area[start])}
    yield from (f"crossing({one},{cell},{area[cell]})." for one, cell in sorted(entries))
    for gate, (move, choices) in enumerate(keys.items()):
        if choices != [0]:
            yield f"gate({area[move.source]},{area[move.target]},{gate})."
            for index, fluents in enumerate(choices):
                yield f"key({gate},({gate},{index}))."
                yield from (f"needs(({gate},{index}),{fluent.bit_length()})." for fluent in bits(fluents))
        yield from (f"gives({area[move.target]},{fluent.bit_length()})." for fluent in bits(move.writes))
    for cell, effects in arrival_effects(game).items():
        yield from (f"gives({area[cell]},{effect.fluent.bit_length()})." for effect in effects)


def _keys(game: Game, move: Move, state: State) -> list[int]:
    """The least sets of fluents to gain for the move to be legal. With too many to try, any one is taken to do."""
    reads = move.reads | move.reads_for(move.reads)
    if reads.bit_count() > _MOST_READS:
        shut = not (reads & state.fluents or game.play(move, state))
        return list(bits(reads & ~state.fluents)) if shut else [0]
    found: list[int] = []
    for size in range(reads.bit_count() + 1):
        for chosen in map(sum, combinations(bits(reads), size)):
            gained = chosen & ~state.fluents
            if not any(key & gained == key for key in found) and game.play(move, State(chosen, state.counts)):
                found.append(gained)
    return found
