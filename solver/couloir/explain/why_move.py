"""Why a move is refused, or what a legal one does. The game decides which; this only finds the words."""

from functools import partial

from couloir.base.i18n import _
from couloir.explain.chains import ChainLink, Chains, links_for
from couloir.explain.earlier_moves import effects
from couloir.explain.explanation import HOUSE, WALKING, Cause, Explanation, Moment, Transition
from couloir.explain.phrasing import amounts, cause_of, cause_under, rule_of, wording
from couloir.explain.true_atoms import Atoms, unpack
from couloir.explain.why_cell import explain_cell, told
from couloir.explain.wiping import Wiper
from couloir.rules.rulebook import term_of
from couloir.solve.search.finder import Finder


def explain_move(
    atoms: Atoms, wiper: Wiper, source: int, target: int, moment: Moment, costs: bool = True
) -> Explanation:
    game = atoms.game
    if after := game.step(source, target, moment.state):
        step = Transition(source, target, moment.state, after)
        paid = _costs(atoms, step) if costs else []
        return Explanation("legal", (_way(atoms, step), *paid, *effects(atoms.index, step)))
    causes, cells = _refusal(atoms, wiper, source, target, moment)
    causes += [cause for cell in cells for cause in cell.causes]
    return Explanation("refused", tuple(dict.fromkeys(causes)), tuple(cause for cell in cells for cause in cell.also))


def _refusal(
    atoms: Atoms, wiper: Wiper, source: int, target: int, moment: Moment
) -> tuple[list[Cause], list[Explanation]]:
    """The first test that the move fails, in the game's order; and the explanations of the cells that it rests on."""
    walking = partial(_walking, atoms, source, target)
    if source == target:
        return [walking(_("a move must leave its cell, and this one stays on {source}"))], []
    if atoms.has("goal", source):
        return [walking(_("the walk ends on the Exit, at {source}"))], []
    if not atoms.rest("move", source, target):
        chain = _best_chain(atoms, f"refused({source},{target})")
        needs = [unpack(need) for link in chain for need in link.needs]
        cells = atoms.cells([about[0] for topic, about in needs if topic == "status" and about])
        if not chain and not atoms.has("_harms", source, target):
            # A house rule's move may exist only while its target is safe.
            unsafe = [] if atoms.status(target) == "safe" else [explain_cell(atoms, wiper, target, moment)]
            return [walking(_("{source} and {target} do not touch, and no other kind of move joins them"))], unsafe
        return told(atoms, chain), [explain_cell(atoms, wiper, cell, moment) for cell in (cells if chain else [target])]
    if atoms.has("barred", source, target):
        claim = f"barred({source},{target})"
        chain = _best_chain(atoms, claim)
        chain = chain or [
            ChainLink(claim, HOUSE, "barred", tuple(wiper.missing([claim], target, [source], moment.state)))
        ]
        return told(atoms, chain), []
    if lacking := shortages(atoms, source, target):
        return list(lacking.values()), []
    later = moment.then(source, target, atoms.game.force(source, target, moment.state).state)
    landing = explain_cell(Atoms(atoms.index, later.state), wiper, target, later)
    if atoms.status(target) == landing.status:
        return [], [landing]
    return [walking(_("{target} would not be safe once the walker had arrived"))], [landing]


def _walking(atoms: Atoms, source: int, target: int, message: str) -> Cause:
    cells = atoms.game.walk((source, target))
    return Cause(WALKING, tuple(dict.fromkeys(cells)), message.format(source=cells[0], target=cells[1]))


def shortages(atoms: Atoms, source: int, target: int) -> dict[str, Cause]:
    """A cause for each counter of which the move spends more than is left."""
    game, causes = atoms.game, {}
    costs = game.costs(source, target, atoms.state)
    for counter, left, cost in zip(game.counters, atoms.state.counts, costs, strict=True):
        if cost > left:
            fields = amounts(game, counter.name, cost, left)
            text = wording(game, f"short_of({term_of(counter.name)})", **fields)
            text = text or _("this move costs {cost} and you have {left} ({counter})").format(**fields)
            causes[counter.name] = cause_under(
                game.rulebook, counter_rule(atoms, counter.name), game.walk((source, target)), text
            )
    return causes


def overspent(atoms: Atoms, source: int, target: int) -> list[Cause]:
    """A cause for each budget that alone keeps every walk from `source` short of `target`."""
    game, causes = atoms.game, []
    for index, cost in Finder(game, source, atoms.state, target).zones.overdrawn() if game.counters else ():
        name = game.counters[index].name
        fields = amounts(game, name, cost, atoms.state.counts[index])
        text = _("the cheapest walk there costs {cost}, and by then you have {left} ({counter})").format(**fields)
        causes.append(cause_under(game.rulebook, counter_rule(atoms, name), game.walk((source, target)), text))
    return causes


def counter_rule(atoms: Atoms, counter: str) -> int | str:
    return next((rule_of(rule) for (rule,) in atoms.rest("counter_rule", term_of(counter))), counter)


def _best_chain(atoms: Atoms, claim: str) -> list[ChainLink]:
    chains = Chains(atoms, [claim])
    return chains.chain(chains.best[claim]) if claim in chains.best else []


def _way(atoms: Atoms, step: Transition) -> Cause:
    """How the walker gets there."""
    game, walking = atoms.game, partial(_walking, atoms, step.source, step.target)
    ways = [way for (way,) in atoms.rest("move", step.source, step.target)]
    way = "step" if "step" in ways else ways[0]
    if links := links_for(atoms, f"move({step.source},{step.target},{way})"):
        return cause_of(atoms, links[0])
    if way == "step":
        return walking(_("{target} touches {source}, and is safe"))
    text = wording(game, way, cell=game.strip.cell(step.source), other_cell=game.strip.cell(step.target))
    cause = walking(_("a house rule leads from {source} to {target}"))
    return cause_under(game.rulebook, rule_of(way), cause.cells, text or cause.text)


def _costs(atoms: Atoms, step: Transition) -> list[Cause]:
    game, causes = atoms.game, []
    costs = game.costs(step.source, step.target, step.before)
    for counter, cost, left in zip(game.counters, costs, step.after.counts, strict=True):
        if cost and counter.is_budget:
            text = _("it costs {cost} and leaves {left} ({counter})").format(**amounts(game, counter.name, cost, left))
            causes.append(cause_under(game.rulebook, counter_rule(atoms, counter.name), game.walk([step.target]), text))
    return causes
