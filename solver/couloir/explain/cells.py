"""Why a cell has its status."""

from collections.abc import Sequence
from dataclasses import replace

from couloir.explain.atoms import Atoms, unpack
from couloir.explain.chains import Chains, Link
from couloir.explain.history import changes_behind
from couloir.explain.model import BOARD, Cause, Explanation, Moment
from couloir.explain.phrasing import cause_of, status_line, tile_at, tiles_at
from couloir.explain.wiping import Wiper
from couloir.i18n import _

# Claims whose sentences are written to follow "4:F3 is deadly: ".
_STATUS_CLAIMS = ("hostile(", "endangered(", "trap(", "solid(", "sheltered(", "overruled(", "spared(", "harmless(")


def explain_cell(atoms: Atoms, wiper: Wiper, cell: int, moment: Moment) -> Explanation:
    game, status = atoms.game, atoms.status(cell)
    claims = [claim for (claim,) in atoms.rest("decides", cell)]
    chains = Chains(atoms, [*claims, f"remark({cell})"])
    reasoned = sorted((claim for claim in claims if claim in chains.best), key=chains.costs.__getitem__)
    bare = [claim for claim in claims if claim not in chains.best]
    goal = f"{status}({cell})"
    if reasoned:
        chain = chains.chain(chains.best[reasoned[0]])
    else:
        chain = [found_by_wiping(atoms, wiper, claim, goal) for claim in bare[:1]]
    causes = told(atoms, chain, prefix_first=False)
    if not causes:
        removed = game.conditions.bit_of.get(f"removed({cell})", 0) & moment.state.fluents
        text = _("it is empty now") if removed else _("nothing threatens it ({tile})")
        causes = [Cause(BOARD, game.walk([cell]), text.format(tile=tile_at(game, cell)))]
    causes[0] = replace(causes[0], text=status_line(game, cell, status, causes[0].text))
    causes += changes_behind(atoms, cell, moment)
    cited = game.path(other for cause in causes for other in cause.cells)
    if extra := wiper.missing([goal], cell, cited, moment.state):
        text = _("this also depends on {tiles}").format(tiles=tiles_at(game, extra))
        causes.append(Cause(BOARD, game.walk(extra), text))

    others = [link for claim in reasoned for link in chains.links[claim]]
    others += [found_by_wiping(atoms, wiper, claim, goal) for claim in bare[0 if reasoned else 1 :]]
    said = {cause_of(atoms, link).text for link in chain[:1]}
    rivals = [cause_of(atoms, link) for link in others if status != "safe"]
    also = [
        replace(rival, text=status_line(game, cell, status, rival.text)) for rival in rivals if rival.text not in said
    ]
    for link in chains.links[f"remark({cell})"]:
        also += told(atoms, chains.chain(link))
    return Explanation(status, tuple(causes), tuple(cause for cause in dict.fromkeys(also) if cause not in causes))


def told(atoms: Atoms, chain: Sequence[Link], prefix_first: bool = True) -> list[Cause]:
    """The chain in words. A sentence that leaves its cell unsaid gets the address in front."""
    causes = []
    for position, link in enumerate(chain):
        cause = cause_of(atoms, link)
        if link.claim.startswith(_STATUS_CLAIMS) and cause.cells and (position or prefix_first):
            cause = replace(cause, text=_("{cell}: {text}").format(cell=cause.cells[0], text=cause.text))
        causes.append(cause)
    return list(dict.fromkeys(causes))


def found_by_wiping(atoms: Atoms, wiper: Wiper, claim: str, goal: str) -> Link:
    """A link for a status claim that the rules make without giving a cause. The rule's name stands for the reason."""
    cell, rule = unpack(claim)[1]
    return Link(claim, rule, rule, tuple(wiper.missing([claim, goal], int(cell), (), atoms.state)))
