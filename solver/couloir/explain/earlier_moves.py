"""What a walk has changed: the effects of one move, and the earlier moves on which a cell's status depends."""

from couloir.base.i18n import _
from couloir.base.nouns import Phrase
from couloir.explain.chains import Chains, links_for
from couloir.explain.explanation import WALKING, Cause, Moment, Transition
from couloir.explain.phrasing import cause_of, nouns, tile_at
from couloir.explain.true_atoms import Atoms, Index, unpack
from couloir.game.conditions import bits
from couloir.game.game import Game
from couloir.game.moves import State
from couloir.game.story import carried_things, removed_cells


def effects(index: Index, step: Transition) -> list[Cause]:
    """All that a move removes, picks up and loses."""
    game = index.game
    gained, lost = step.after.fluents & ~step.before.fluents, step.before.fluents & ~step.after.fluents
    removals = {cell: _removal(index, cell, step) for cell in game.path(removed_cells(game, gained))}
    # What is hit comes before what goes with it, and the weapon itself comes last.
    in_order = sorted(removals, key=lambda cell: (cell == step.target, len(removals[cell]) > 1))
    causes = [removals[cell][0] for cell in in_order]
    atoms, target = Atoms(index, step.before), game.walk([step.target])
    if (things := _things(game, gained)) and not links_for(atoms, f"removes({step.target},{step.target})"):
        causes.append(Cause(WALKING, target, _("the walker picks up: {things}").format(things=things)))
    if things := _things(game, lost):
        told = [cause_of(atoms, link) for link in links_for(atoms, f"loses({step.source},{step.target})")]
        causes += told or [Cause(WALKING, target, _("the walker loses: {things}").format(things=things))]
    return causes


def changes_behind(atoms: Atoms, cell: int, moment: Moment) -> list[Cause]:
    """The cell's own removal, and the fewest other changes without which its status would be the opening one."""
    game, index, status = atoms.game, atoms.index, atoms.status(cell)
    opening = game.opening.fluents
    reads = 0
    for predicate in ("blocked", "deadly"):
        for _arguments, literal in index.starting(predicate, f"{cell},"):
            reads |= game.conditions[literal].reads
    own = game.conditions.removal(cell) & moment.state.fluents
    changed = (moment.state.fluents ^ opening) & reads | own
    if Atoms(index, State(opening | own, ())).status(cell) == status:
        changed = own
    for bit in list(bits(changed & ~own)):
        if Atoms(index, State(opening ^ changed ^ bit, ())).status(cell) == status:
            changed ^= bit
    causes: list[Cause] = []
    for bit in sorted(bits(changed & ~game.thresholds), key=lambda bit: bit != own):
        step = next((step for step in reversed(moment.past) if (step.before.fluents ^ step.after.fluents) & bit), None)
        if removed := removed_cells(game, bit):
            causes += reversed(_removal(index, game.strip.number(removed[0]), step))
        else:
            causes.append(_change(game, bit, step))
    return list(dict.fromkeys(causes))


def _change(game: Game, fluent: int, step: Transition | None) -> Cause:
    cells = game.walk([step.target] if step else [])
    if things := _things(game, fluent):
        return Cause(WALKING, cells, _("the walker carries: {things}").format(things=things))
    name = unpack(game.conditions.name_of(fluent))[0]
    if cells:
        return Cause(WALKING, cells, _("arriving on {cell} brought about {name!r}").format(cell=cells[0], name=name))
    return Cause(WALKING, cells, _("the walk has brought about {name!r}").format(name=name))


def _removal(index: Index, cell: int, step: Transition | None) -> list[Cause]:
    """The cause of a removal, and then those that it needs. It is judged on the board before the move that made it."""
    game = index.game
    fields = {"tile": tile_at(game, cell), "cell": game.strip.cell(cell)}
    if step is None:
        return [Cause(WALKING, game.walk([cell]), _("the {tile} at {cell} has been removed").format(**fields))]
    atoms = Atoms(index, step.before)
    if links := links_for(atoms, f"removes({cell},{step.target})"):
        return [cause_of(atoms, link) for link in Chains(atoms, links[0].needs).chain(links[0])]
    fields["arrival"] = game.strip.cell(step.target)
    text = _("arriving on {arrival} removes the {tile} at {cell}").format(**fields)
    return [Cause(WALKING, game.walk(dict.fromkeys([cell, step.target])), text)]


def _things(game: Game, fluents: int) -> Phrase | None:
    rulebook, names = game.rulebook, carried_things(game, fluents)
    return nouns(rulebook.noun(name if name in rulebook.tiles else repr(name)) for name in names) if names else None
