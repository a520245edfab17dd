"""Why a move is refused, or what a legal one does. The game decides which; this only finds the words."""

from collections.abc import Callable
from dataclasses import replace

from couloir.asp.rulebook import term_of
from couloir.explain.atoms import Atoms, unpack
from couloir.explain.cells import explain_cell, told
from couloir.explain.chains import Chains, Link, links_for
from couloir.explain.history import amounts, effects, forced
from couloir.explain.model import WALKING, Cause, Explanation, Moment, Step
from couloir.explain.phrasing import amount, cause_of, rule_of, wording
from couloir.explain.wiping import Wiper
from couloir.game.story import in_units
from couloir.i18n import _

_Walking = Callable[[str], Cause]


def explain_move(atoms: Atoms, wiper: Wiper, source: int, target: int, moment: Moment) -> Explanation:
    game = atoms.game

    def walking(text: str) -> Cause:
        cells = game.walk((source, target))
        return Cause(WALKING, tuple(dict.fromkeys(cells)), text.format(source=cells[0], target=cells[1]))

    def refused(*causes: Cause, also: tuple[Cause, ...] = ()) -> Explanation:
        return Explanation("refused", tuple(dict.fromkeys(causes)), also)

    ways = [way for (way,) in atoms.rest("move", source, target)]
    if after := game.step(source, target, moment.state):
        step = Step(source, target, moment.state, after)
        return Explanation("legal", (*_legal(atoms, step, ways, walking), *effects(atoms.index, step)))
    if source == target:
        return refused(walking(_("a move must leave its cell, and this one stays on {source}")))
    if atoms.has("goal", source):
        return refused(walking(_("the walk ends on the Exit, at {source}")))
    if not ways:
        chain = _best_chain(atoms, f"refused({source},{target})")
        unsafe = [int(unpack(need)[1][0]) for link in chain for need in link.needs if need.startswith("status(")]
        if not chain and atoms.has("harms", source, target):
            unsafe = [target]
        cells = [explain_cell(atoms, wiper, cell, moment) for cell in unsafe]
        causes = [*told(atoms, chain), *(cause for each in cells for cause in each.causes)]
        apart = walking(_("{source} and {target} do not touch, and no other kind of move joins them"))
        return refused(*causes or [apart], also=tuple(cause for each in cells for cause in each.also))
    if atoms.has("barred", source, target):
        claim = f"barred({source},{target})"
        chain = _best_chain(atoms, claim)
        if not chain:
            cited = wiper.missing([claim], target, [source], moment.state)
            chain = [Link(claim, "house", "barred", tuple(cited))]
        return refused(*told(atoms, chain))
    if lacking := shortages(atoms, source, target):
        return refused(*lacking.values())
    later = moment.then(source, target, forced(atoms, source, target))
    landing = explain_cell(Atoms(atoms.index, later.state), wiper, target, later)
    first = walking(_("{target} would not be safe once the walker had arrived"))
    if later.state.fluents == moment.state.fluents:
        return refused(*landing.causes, also=landing.also)
    return refused(replace(first, rule=landing.causes[-1].rule), *landing.causes, also=landing.also)


def shortages(atoms: Atoms, source: int, target: int) -> dict[str, Cause]:
    """A cause for each counter of which the move spends more than is left."""
    game, causes = atoms.game, {}
    costs = amounts(atoms, "spends", source, target)
    for counter, left, cost in zip(game.counters, atoms.state.counts, costs, strict=True):
        if cost > left:
            term = term_of(counter.name)
            fields = {
                "cost": amount(in_units(game, counter.name, cost)),
                "left": amount(in_units(game, counter.name, left)),
                "counter": wording(game, f"label({term})") or counter.name,
            }
            text = wording(game, f"short_of({term})", **fields)
            text = text or _("this move costs {cost} and you have {left} ({counter})").format(**fields)
            causes[counter.name] = Cause(_counter_rule(atoms, counter.name), game.walk((source, target)), text)
    return causes


def _counter_rule(atoms: Atoms, counter: str) -> int | str:
    return next((rule_of(rule) for (rule,) in atoms.rest("counter_rule", term_of(counter))), counter)


def _best_chain(atoms: Atoms, claim: str) -> list[Link]:
    chains = Chains(atoms, [claim])
    return chains.chain(chains.best[claim]) if claim in chains.best else []


def _legal(atoms: Atoms, step: Step, ways: list[str], walking: _Walking) -> list[Cause]:
    """How the walker gets there, and what that costs."""
    game = atoms.game
    way = "step" if "step" in ways else ways[0]
    if links := links_for(atoms, f"move({step.source},{step.target},{way})"):
        causes = [cause_of(atoms, links[0])]
    elif way == "step":
        causes = [walking(_("{target} touches {source}, and is safe"))]
    else:
        causes = [replace(walking(_("a house rule leads from {source} to {target}")), rule=rule_of(way))]
    costs = amounts(atoms, "spends", step.source, step.target)
    for counter, cost, left in zip(game.counters, costs, step.after.counts, strict=True):
        if cost and counter.is_budget:
            text = _("it costs {cost} and leaves {left} ({counter})").format(
                cost=amount(in_units(game, counter.name, cost)),
                left=amount(in_units(game, counter.name, left)),
                counter=wording(game, f"label({term_of(counter.name)})") or counter.name,
            )
            causes.append(Cause(_counter_rule(atoms, counter.name), game.walk([step.target]), text))
    return causes
