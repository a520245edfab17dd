"""Why a cell has its status."""

from collections.abc import Sequence
from dataclasses import replace

from couloir.base.i18n import _
from couloir.explain.chains import ChainLink, Chains
from couloir.explain.earlier_moves import changes_behind
from couloir.explain.explanation import BOARD, HOUSE, Cause, Explanation, Moment
from couloir.explain.phrasing import cause_of, status_line, tile_at, tiles_at
from couloir.explain.true_atoms import Atoms, unpack
from couloir.explain.wiping import Wiper

# Claims whose sentences are written to follow "4:F3 is deadly: ".
STATUS_CLAIMS = ("hostile(", "endangered(", "trap(", "solid(", "sheltered(", "overruled(", "spared(", "harmless(")


def explain_cell(atoms: Atoms, wiper: Wiper, cell: int, moment: Moment) -> Explanation:
    game, status = atoms.game, atoms.status(cell)
    chain, rivals = _deciding(atoms, wiper, cell)
    first, *causes = told(atoms, chain, prefix_first=False) or [_unthreatened(atoms, cell)]
    if changes := changes_behind(atoms, cell, moment):
        causes += _at_first(atoms, wiper, cell) if status == "safe" else []
        causes += changes
    cited = game.path(other for cause in (first, *causes) for other in cause.cells)
    if extra := wiper.missing([f"{status}({cell})"], cell, cited, moment.state):
        text = _("this also depends on {tiles}").format(tiles=tiles_at(game, extra))
        causes.append(Cause(BOARD, game.walk(extra), text))

    heads = {cause.text: cause for cause in (first, *(cause_of(atoms, link) for link in rivals))}.values()
    head, *also = (replace(cause, text=status_line(game, cell, status, cause.text)) for cause in (first, *[*heads][1:]))
    remarks = Chains(atoms, [f"remark({cell})"])
    also += [cause for link in remarks.links[f"remark({cell})"] for cause in told(atoms, remarks.chain(link))]
    return Explanation(status, (head, *causes), tuple(cause for cause in dict.fromkeys(also) if cause not in causes))


def _deciding(atoms: Atoms, wiper: Wiper, cell: int) -> tuple[list[ChainLink], list[ChainLink]]:
    """The shortest chain for the cell's status; and, if it is not safe, the first link of every other."""
    status = atoms.status(cell)
    claims = [claim for (claim,) in atoms.rest("_decides", cell)]
    chains = Chains(atoms, claims)
    reasoned = sorted((claim for claim in claims if claim in chains.best), key=chains.costs.__getitem__)
    bare = [claim for claim in claims if claim not in chains.best and len(unpack(claim)[1]) == 2]
    found = [found_by_wiping(atoms, wiper, claim, f"{status}({cell})") for claim in bare]
    chain = chains.chain(chains.best[reasoned[0]]) if reasoned else found[:1]
    return chain, [] if status == "safe" else [*(link for claim in reasoned for link in chains.links[claim]), *found]


def _unthreatened(atoms: Atoms, cell: int) -> Cause:
    text = _("it is empty now") if atoms.has("holds", f"removed({cell})") else _("nothing threatens it ({tile})")
    return Cause(BOARD, atoms.game.walk([cell]), text.format(tile=tile_at(atoms.game, cell)))


def _at_first(atoms: Atoms, wiper: Wiper, cell: int) -> list[Cause]:
    """What made a cell unsafe on the opening board, if it was."""
    opening = Atoms(atoms.index, atoms.game.opening)
    if opening.status(cell) == "safe":
        return []
    first, *rest = told(opening, _deciding(opening, wiper, cell)[0], prefix_first=False)
    return [replace(first, text=_("at the start it was not safe: {text}").format(text=first.text)), *rest]


def told(atoms: Atoms, chain: Sequence[ChainLink], prefix_first: bool = True) -> list[Cause]:
    """The chain in words. A sentence that leaves its cell unsaid gets the address in front."""
    causes = []
    for position, link in enumerate(chain):
        cause = cause_of(atoms, link)
        if link.claim.startswith(STATUS_CLAIMS) and cause.cells and (position or prefix_first):
            cause = replace(cause, text=_("{cell}: {text}").format(cell=cause.cells[0], text=cause.text))
        causes.append(cause)
    return list(dict.fromkeys(causes))


def found_by_wiping(atoms: Atoms, wiper: Wiper, claim: str, goal: str) -> ChainLink:
    """A link for a status claim that the rules make without giving a cause. The rule's name stands for the reason."""
    topic, (cell, rule) = unpack(claim)
    # overruled/2 names the rule that gives way, not the one that overrules it.
    rule = HOUSE if topic == "overruled" else rule
    return ChainLink(claim, rule, rule, tuple(wiper.missing([claim, goal], int(cell), (), atoms.state)))
