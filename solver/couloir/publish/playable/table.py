"""The table of moves, as the page reads it: the atoms of game/atoms.py, for the cells that a walker may stand on.

It also lists the moves that are never legal but that a reader may try, such as a step onto a villain or a Tunnel with
a deadly far end. So nothing on the screen has to tell the two kinds apart before they are tried.
"""

import json
from collections.abc import Iterable

from couloir.explain.true_atoms import Index, unpack
from couloir.game.atoms import STEP, EffectAtom
from couloir.game.conditions import bits
from couloir.game.story import carried_things, removed_cells
from couloir.publish.playable.logic import NO, Json, PageProgram
from couloir.rules.rulebook import word_of


class BrowserTable:
    """`index` is an explainer's. `tries` has the targets of each cell that some walk may reach."""

    def __init__(self, index: Index, logic: PageProgram) -> None:
        game = index.game
        self._game, self._index, self._logic, self._atoms = game, index, logic, game.table.atoms
        reached = game.within_reach([game.entrance])
        self.tries = {cell: self._targets(cell) for cell in sorted(reached - {game.ends[1]})}

    def data(self) -> Json:
        """Most moves differ only in where they start. Each kind is written once, and `moves` lists those of a cell."""
        game, kinds = self._game, dict[str, int]()
        moves = {
            source: [kinds.setdefault(json.dumps(self._move(source, *each)), len(kinds)) for each in targets.items()]
            for source, targets in self.tries.items()
        }
        statuses = {
            status: {cell: self._logic.literal(literal) for cell, literal in game.program.shown.get(status, ())}
            for status in ("blocked", "deadly")
        }
        return {
            "start": game.ends[0],
            "goal": game.ends[1],
            "fluents": list(map(self._fluent, bits((1 << len(game.conditions.names)) - 1))),
            "counters": [
                {
                    "start": counter.start,
                    "most": counter.most,
                    "thresholds": [[amount, bit.bit_length() - 1] for amount, bit in counter.thresholds],
                    "isBudget": counter.is_budget,
                }
                for counter in game.counters
            ],
            "kinds": list(map(json.loads, kinds)),
            "moves": moves,
            **statuses,
        }

    def _targets(self, source: int) -> dict[int, bool]:
        """Each cell that a reader may try from here, and whether it touches this one."""
        ways = self._atoms.ways_from(source)
        touching = {target for target, each in ways.items() if any(name == STEP for name, _literal in each)}
        touching |= {int(pair.split(",")[1]) for pair, _literal in self._index.starting("_harms", f"{source},")}
        refused = [
            unpack(f"cause({text})")[1] for text, _literal in self._index.starting("cause", f"refused({source},")
        ]
        # A refusal that turns on a cell's status is of a move that would otherwise exist.
        foiled = {
            int(target)
            for claim, _rule, reason in refused
            for target in unpack(claim)[1][1:2]
            if target.isdigit() and any(self._index.starting("needs", f"{reason},status("))
        }
        targets = {*ways, *touching, *foiled} - {source}
        return {target: target in touching for target in sorted(targets) if target < self._game.strip.size}

    def _move(self, source: int, target: int, touches: bool) -> Json:
        atoms, literal = self._atoms, self._logic.literal
        counters = [counter.name for counter in self._game.counters]
        ways = [
            {
                "name": name,
                "guard": literal(guard),
                "stealthy": name in atoms.stealthy,
                "effects": self._effects(
                    [*atoms.arrival_effects.get(target, ()), *atoms.way_effects.get((source, target, name), ())]
                ),
            }
            for name, guard in sorted(atoms.ways_from(source).get(target, ()))
            if literal(guard) != NO
        ]
        return {
            "offset": target - source,
            "touches": touches,
            "ways": ways,
            "barred": literal(atoms.barred[source, target]) if (source, target) in atoms.barred else NO,
            "changes": [
                [counters.index(word_of(change.counter)), change.amount, int(change.spent), literal(change.literal)]
                for change in atoms.changes.get((source, target), ())
            ],
        }

    def _effects(self, effects: Iterable[EffectAtom]) -> list[list[int]]:
        bit_of = self._game.conditions.bit_of
        return [
            [bit_of[effect.fluent].bit_length() - 1, int(effect.gained), self._logic.literal(effect.literal)]
            for effect in effects
        ]

    def _fluent(self, bit: int) -> Json:
        """What a reader sees of it: a tile that is gone, or a thing that is carried."""
        game = self._game
        if removed := removed_cells(game, bit):
            return {"removed": game.strip.number(removed[0])}
        carried = carried_things(game, bit)
        return {"carried": carried[0]} if carried else {}
