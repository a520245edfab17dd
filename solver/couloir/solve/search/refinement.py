"""Learning from a derivation that is no real walk: which guesses misled it, and which budgets it overspent."""

from collections.abc import Iterator

from couloir.game.moves import Outcome, State
from couloir.solve.search.abstraction import Abstraction, state_at, value_after
from couloir.solve.search.horn import START, Derivation, Rule
from couloir.solve.search.zones import Precision, Variable

_FIRST_RADIUS = 4
_GROWTH = 3


def refine(
    abstraction: Abstraction, derivation: Derivation, last: int, precision: Precision, breaks: list[tuple[int, int]]
) -> Precision:
    """A strictly larger precision. A zone that covers the core is never guessed, so this cannot go on for ever.

    Many wrong guesses are innocent, and need only a side trip. So if some lie where the side trips broke off (`breaks`,
    as first and last cells), only those are widened. Otherwise it is all those on the way to the node `last`.
    """
    chain = derivation.chain(last)
    suspects = [
        variable
        for variable in (_misleading(abstraction, derivation, list(derivation.tour(last))) if breaks else ())
        if any(low <= cell <= high for low, high in breaks for cell in variable.cells)
    ]
    names = [variable.name for variable in suspects or _misleading(abstraction, derivation, chain)]
    budgets = precision.counters.union(_overspent(abstraction, [derivation.reasons[atom] for atom in chain[1:]]))
    assert names or budgets != precision.counters, "a chain with no wrong guess is a real walk"
    wider = {name: max(_FIRST_RADIUS, _GROWTH * precision.radii.get(name, 0)) for name in names}
    return Precision({**precision.radii, **wider}, budgets)


def _misleading(abstraction: Abstraction, derivation: Derivation, atoms: list[int]) -> list[Variable]:
    """The variables whose wrong guess changes a move into one of these nodes, each of which comes after its source.

    The real values are kept beside the guesses. A guess that is blamed is adopted, so one pass finds them all.
    """
    core, variables = abstraction.core, abstraction.variables
    real_at = {START: tuple(variable.initial for variable in variables.each)}
    blamed: set[int] = set()
    for atom in atoms[1:]:
        source = derivation.reasons[atom].source
        node = abstraction.node(source)
        move = core.game.move(node.cell, abstraction.node(atom).cell)
        real_at[atom] = real_at[source]
        if move is None or move.plain:
            continue
        real = list(real_at[source])
        guesses = dict(zip(abstraction.zones.tracked.get(node.cell, ()), node.values, strict=True))
        played = core.game.play(move, state_at(core, variables, node.values, node.counts))
        assert played
        if wrong := [index for index in variables.read_by[move] if guesses[index] != real[index]]:
            truly = state_at(core, variables, tuple(real[index] for index in guesses), node.counts)
            if _gist(core.game.play(move, truly), core.relevant) != _gist(played, core.relevant):
                blamed.update(wrong)
                for index in wrong:
                    real[index] = guesses[index]
        for index in variables.written_by.get(move, ()):
            real[index] = value_after(variables, index, real[index], played[1])
        if tuple(real) != real_at[source]:
            real_at[atom] = tuple(real)
    return [variables.each[index] for index in sorted(blamed)]


def _gist(played: tuple[State, Outcome] | None, relevant: int) -> object:
    return played and (played[1].gained & relevant, played[1].lost & relevant, played[0].counts)


def _overspent(abstraction: Abstraction, rules: list[Rule]) -> Iterator[str]:
    core = abstraction.core
    for index, (counter, count) in enumerate(zip(core.game.counters, core.state.counts, strict=True)):
        if counter.is_budget and sum(abstraction.spent(index, rule) for rule in rules) > count:
            yield counter.name
