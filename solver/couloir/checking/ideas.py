"""A book's ideas: what a walk makes its reader work out. All of it is asked of the rules' own causes.

A *weapon* is a tile whose effect the walk needs further on. A *pattern* is some tiles that one rule makes act together,
to decide a cell of the walk, or to guard it: to shut a way off it, or off a safe pocket that opens on it. A tile that
kills by itself is no idea, and nor is a pattern on a cell that such a tile decides anyway.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from couloir.base.book import Book, Cell, Walk
from couloir.checking.reliance import arrive, served_by
from couloir.explain.chains import ChainLink, Chains, links_for
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import HOUSE
from couloir.explain.phrasing import rule_of
from couloir.explain.true_atoms import Atoms, unpack
from couloir.game.game import Game
from couloir.game.moves import State

_FROM_AFAR = ("endangered(", "sheltered(", "overruled(")  # claims that no tile makes of itself alone


@dataclass(frozen=True)
class Idea:
    kind: Literal["weapon", "pattern"]
    rule: int | str  # the rulebook's number, or else a name
    cells: tuple[Cell, ...]  # the weapon, or the tiles of the pattern
    opens: tuple[Cell, ...] = ()  # the cells of the walk that it makes safe, or lets the walker reach
    guards: tuple[Cell, ...] = ()  # the cells beside the walk that it shuts
    tile: str = ""  # a weapon's
    left: tuple[Cell, ...] = ()  # for an idea that a change has weakened, the cells that it still opens or guards

    @property
    def extent(self) -> frozenset[Cell]:
        return frozenset((*self.cells, *self.opens, *self.guards))

    def is_like(self, other: "Idea") -> bool:
        """Whether the two are one idea, though it may have been moved, shortened or aimed elsewhere."""
        same_sort = (self.kind, self.rule, self.tile) == (other.kind, other.rule, other.tile)
        return same_sort and not self.extent.isdisjoint(other.extent)


def ideas(book: Book, walk: Sequence[Cell]) -> tuple[Idea, ...]:
    """The ideas along a walk, in its order. The walk need not be legal, nor the layout a book."""
    return ideas_of(Explainer(book, lenient=True), walk)


def ideas_of(explainer: Explainer, walk: Sequence[Cell], among: Container[int] | None = None) -> tuple[Idea, ...]:
    """The same for a book that is ground already. Cells of the walk that it lacks are passed over.

    With `among`, patterns are only sought from those cells of the walk, which is much quicker.
    """
    game = explainer.game
    stretches = [game.path(cells) for inside, cells in groupby(walk, game.book.has) if inside]
    path = [cell for stretch in stretches for cell in stretch]
    sources = [source for stretch in stretches for source in (None, *stretch[:-1])]
    arrivals = list(zip(sources, path, strict=True))
    states, legal = [game.opening], []  # the state before each arrival, and after the last
    for arrival in arrivals:
        after, is_legal = arrive(game, arrival, states[-1])
        states.append(after)
        legal.append(is_legal)
    found: list[Idea] = []
    on_walk, seen = set(path), set(path)
    atoms = explainer.atoms(game.opening)
    for index, (source, cell) in enumerate(arrivals):
        # A step that changes the board, such as a blow with a Sword, is the work of a weapon.
        if source is not None and legal[index] and not states[index + 1].fluents & ~states[index].fluents:
            found += _way_taken(atoms, source, cell)
        uses = served_by(game, arrivals, states, index) if _may_arm(game, cell, *states[index : index + 2]) else ()
        if served := dict.fromkeys(path[later] for later in uses):
            found.append(_weapon(atoms, cell, game.walk(served)))
        if states[index + 1].fluents != atoms.state.fluents:
            atoms = explainer.atoms(states[index + 1])
        if among is not None and cell not in among:
            continue
        if cell in on_walk and atoms.has("_puzzling", cell):
            found += _patterns(atoms, cell, opens=True)
        on_walk.discard(cell)
        for guard in _guards(atoms, states[index + 1], cell, seen):
            found += _patterns(atoms, guard, opens=False)
    return _merged(found)


def lost(before: Iterable[Idea], after: Sequence[Idea]) -> tuple[Idea, ...]:
    """The ideas that have no like afterwards; and the weakened ones, whose likes open fewer cells or guard fewer."""
    found = []
    for idea in before:
        likes = list(filter(idea.is_like, after))
        opens = {cell for like in likes for cell in like.opens}
        guards = {cell for like in likes for cell in like.guards}
        if len(opens) < len(idea.opens) or len(guards) < len(idea.guards):
            found.append(replace(idea, left=tuple(sorted(opens | guards))))
    return tuple(found)


def gained(before: Sequence[Idea], after: Iterable[Idea]) -> tuple[Idea, ...]:
    """The ideas that had no like before."""
    return tuple(idea for idea in after if not any(map(idea.is_like, before)))


def deciding_chain(atoms: Atoms, cell: int) -> list[ChainLink]:
    """The simplest reason for a cell's status. A rule that gives no causes is only named: no tile is wiped."""
    claims = [claim for (claim,) in atoms.rest("_decides", cell)]
    chains = Chains(atoms, claims)
    if not claims:
        return []
    claim = min(claims, key=lambda claim: (claim.startswith(_FROM_AFAR), chains.costs.get(claim, 1)))
    if claim in chains.best:
        return chains.chain(chains.best[claim])
    rule = unpack(claim)[1][-1]
    return [ChainLink(claim, rule, rule)]


# ---- Weapons


def _may_arm(game: Game, cell: int, before: State, after: State) -> bool:
    """Ground on which a counter just happens to be refilled, as by a night's rest, is no weapon."""
    gained = after.fluents & ~before.fluents & ~game.thresholds
    return bool(gained) or game.rulebook.tiles[game.book.tile(game.strip.cell(cell))].category != "terrain"


def _weapon(atoms: Atoms, cell: int, served: Walk) -> Idea:
    links = links_for(atoms, f"removes({cell},{cell})") or links_for(atoms, f"harmless({cell})")
    place = atoms.game.strip.cell(cell)
    rule = rule_of(links[0].rule) if links else HOUSE
    return Idea("weapon", rule, (place,), opens=served, tile=atoms.game.book.tile(place))


# ---- Patterns


def _way_taken(atoms: Atoms, source: int, target: int) -> Iterator[Idea]:
    """A step that only some rule allows, such as a jump."""
    game = atoms.game
    move = game.move(source, target)
    outcome = move and game.grounding.outcome(move, atoms.state.fluents)
    for claim, rule, _reason in atoms.starting("cause", f"move({source},{target},") if outcome else ():
        if outcome and rule_of(unpack(claim)[1][2]) == outcome.way:
            yield Idea("pattern", rule_of(rule), game.walk(sorted((source, target))), opens=game.walk([target]))


def _guards(atoms: Atoms, state: State, start: int, seen: set[int]) -> Iterator[int]:
    """The unsafe cells round a cell of the walk and round the pockets that open on it, unless already `seen`."""
    game, pocket = atoms.game, [start]
    for cell in pocket:
        for move in game.moves_from(cell):
            if move.target not in seen and game.step(cell, move.target, state):
                seen.add(move.target)
                pocket.append(move.target)
        # The far end of a jump or the like is beside the walk too.
        for other in (*atoms.unsafe_beside(cell), *(decider for _target, decider in atoms.special_refusals(cell))):
            if other not in seen and not game.is_safe(other, state):
                seen.add(other)
                yield other


def _patterns(atoms: Atoms, cell: int, *, opens: bool) -> Iterator[Idea]:
    """One for each rule in the cell's chain that rests on another cell, or that clears a cell which looks unsafe."""
    game, chain = atoms.game, deciding_chain(atoms, cell)
    decided = game.walk([cell])
    tiles: dict[str, set[int]] = defaultdict(set)  # by rule
    for link in chain:
        about = atoms.cells(unpack(link.claim)[1][:1])
        tiles[link.rule] |= (
            {*link.mentions} if link.claim.startswith(_FROM_AFAR) and link.mentions else {*about, *link.mentions}
        )
    for rule, cells in tiles.items():
        # A danger zone is a pattern even if its rule cites just one tile, or none.
        is_zone = chain[0].claim.startswith(_FROM_AFAR) and chain[0].mentions != (cell,)
        if len(cells) > 1 or (rule == chain[0].rule and (opens or is_zone)):
            idea = Idea("pattern", rule_of(rule), game.walk(sorted(cells)))
            yield replace(idea, opens=decided) if opens else replace(idea, guards=decided)


def _merged(found: Iterable[Idea]) -> tuple[Idea, ...]:
    """Patterns of one rule that share a tile are one idea, which stands where the first of them did."""
    merged: list[Idea] = []
    for idea in found:
        cells = set(idea.cells)
        alike = [
            index
            for index, other in enumerate(merged)
            if (other.rule, other.kind) == (idea.rule, idea.kind) and not cells.isdisjoint(other.cells)
        ]
        parts = [*(merged.pop(index) for index in reversed(alike)), idea]
        whole = replace(
            idea,
            cells=tuple(sorted({cell for part in parts for cell in part.cells})),
            opens=tuple(sorted({cell for part in parts for cell in part.opens})),
            guards=tuple(sorted({cell for part in parts for cell in part.guards})),
        )
        merged.insert(alike[0] if alike else len(merged), whole)
    return tuple(merged)
