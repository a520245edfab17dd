"""Learning from a derivation that is no real walk: which guesses misled it, and which budgets it overspent."""

from itertools import pairwise

from couloir.game.moves import Outcome, State
from couloir.search.abstraction import Abstraction, state_at, value_after
from couloir.search.zones import Precision

_FIRST_RADIUS = 4
_GROWTH = 3


def refine(
    abstraction: Abstraction, chain: list[int], precision: Precision, breaks: list[tuple[int, int]]
) -> Precision:
    """A precision that is strictly larger. A zone that covers the core is never guessed, so this cannot go on for ever.

    The chain is followed to its end, with each variable's real value kept beside the guessed one. Where a wrong guess
    changes a move, the variable is blamed and the guess adopted, so that one pass finds every culprit. Some are
    innocent, and need only a side trip. So those that lie where the side trips broke off (`breaks`) are taken first.
    """
    core, variables = abstraction.core, abstraction.variables
    game = core.game
    real = [variable.initial for variable in variables.each]
    spent = [0] * len(game.counters)
    blamed: set[int] = set()
    for node, following in pairwise(map(abstraction.node, chain)):
        move = game.move(node.cell, following.cell)
        if move is None or move.plain:
            continue
        guesses = dict(zip(abstraction.zones.tracked.get(node.cell, ()), node.values, strict=True))
        state = state_at(core, variables, node.values, node.counts)
        played = game.play(move, state)
        assert played
        if wrong := [index for index in variables.read_by[move] if guesses[index] != real[index]]:
            truly = state_at(core, variables, tuple(real[index] for index in guesses), node.counts)
            if _gist(game.play(move, truly), core.relevant) != _gist(played, core.relevant):
                blamed.update(wrong)
                for index in wrong:
                    real[index] = guesses[index]
        for index in variables.written_by.get(move, ()):
            real[index] = value_after(variables, index, real[index], played[1])
        spent = [total + move.amount(index, True, state.fluents) for index, total in enumerate(spent)]
    overspent = {
        counter.name
        for counter, total, count in zip(game.counters, spent, core.state.counts, strict=True)
        if counter.is_budget and total > count
    }
    assert blamed or overspent - precision.budgets, "a chain with no wrong guess is a real walk"
    suspects = [variables.each[index] for index in sorted(blamed)]
    nearby = [each for each in suspects if any(low <= cell <= high for low, high in breaks for cell in each.cells)]
    names = [variable.name for variable in nearby or suspects]
    wider = {name: max(_FIRST_RADIUS, _GROWTH * precision.radii.get(name, 0)) for name in names}
    return Precision({**precision.radii, **wider}, precision.budgets | overspent)


def _gist(played: tuple[State, Outcome] | None, relevant: int) -> object:
    return played and (played[1].gained & relevant, played[1].lost & relevant, played[0].counts)
