"""The steps that lie on the route: cells that look deadly, moves that do something, and the counters."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from couloir.base.i18n import _, decimal
from couloir.base.words import capitalised
from couloir.explain.chains import links_for
from couloir.explain.explanation import WALKING, Cause, Explanation
from couloir.explain.phrasing import listed, tiles_at
from couloir.explain.why_move import counter_rule
from couloir.game.moves import State
from couloir.game.story import counter_values, removed_cells
from couloir.review.solution.reader import Reader
from couloir.review.solution.steps import Load, Step, StepKind, in_words

_AT_A_GLANCE = 6  # a harmless tile is obvious unless it takes a count of more cells than this
_MOST_EFFECTS = 2


class OnRoute:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._game = reader, reader.game
        self._entered: set[int] = set()
        self._made: set[tuple[int, int]] = set()
        self._used: set[int] = set()  # the positions whose changes some step has needed
        self.needs = _needs(reader)
        self._served: dict[int, list[int]] = defaultdict(list)  # the other way round
        self._dependence: dict[int, int] = defaultdict(int)
        for position, earlier in self.needs.items():
            self._dependence[position] = 1 + max(self._dependence[each] for each in earlier)
            for each in earlier:
                self._served[each].append(position)

    def arriving(self, position: int) -> Step | None:
        """The step for the walk's arrival at this position, unless it is obvious."""
        reader, cell = self._reader, self._reader.path[position]
        waited = self.needs.get(position, [])
        safe, doing = self._why_safe(position), self._doing(position)
        self._entered.add(cell)
        sentences, gist, deeds = [capitalised(in_words(doing))] if doing else [], "", tuple(doing)
        if safe:
            clause, gist = reader.clause(cell, safe, self._game.opening)
            sentences.insert(len(sentences) if self._under_foot(position) is None else 0, clause)
        elif waited and not doing:
            doing, sentences = self._opened(position)
            gist = sentences[0].replace(str(self._game.strip.cell(cell)), "")
        if doing and safe:
            gist = ""
        if not sentences:
            return None
        if served := list(dict.fromkeys(self._game.walk(reader.path[each] for each in self._served[position]))):
            message = _("You will need this from {first} on") if served[3:] else _("You will need this at {cells}")
            sentences.append(message.format(first=served[0], cells=listed(served)))
        chain = safe.causes if safe else ()
        load = reader.load(cell, [*chain, *doing], self._under_foot(position))
        load = load._replace(
            links=max(1, load.links - len(doing[1:])),  # the effects of one move are a list, and no chain
            remembered=sum(self._out_of_sight(each, position) for each in waited),
            dependence=self._dependence[position],
            familiar=self._used.issuperset(waited) if waited else load.familiar,
        )
        self._used.update(waited)
        cited = self._game.path(other for cause in (*chain, *doing) for other in cause.cells)
        if not chain and (tools := [reader.path[each] for each in waited if reader.path[each] not in cited]):
            text = _("this takes {tiles}").format(tiles=tiles_at(self._game, tools))
            sentences.insert(1, capitalised(text))
            doing = [*doing, Cause(WALKING, self._game.walk(tools), text)]
        here, message = self._game.strip.cell(cell), " ".join(f"{sentence}." for sentence in sentences)
        kind: StepKind = "move" if doing else "bluff"
        return Step(kind, here, here, position, message, (*chain, *doing), load, "" if served else gist, deeds=deeds)

    def leaving(self, position: int) -> Iterator[Step]:
        """What is left of the counters, if this is the last cell before another spread, or the Exit."""
        game, reader = self._game, self._reader
        here, *onward = game.walk(reader.path[position : position + 2])
        if game.counters and not (onward and onward[0].spread == here.spread):
            state = reader.moments[position].state
            causes = []
            for name, left in counter_values(game, state).items():
                text = f"{game.rulebook.counter_label(name)} = {decimal(left)}"
                causes.append(Cause(counter_rule(reader.atoms(state), name), (here,), text))
            counts = _("; ").join(cause.text for cause in causes)
            message = _("Your count on {cell}: {counts}.").format(cell=here, counts=counts)
            yield Step("count", here, here, position, message, tuple(causes), Load(remembered=len(causes)))

    def _why_safe(self, position: int) -> Explanation | None:
        """Why the cell is safe, if it is new and a reader may doubt it. One that is not takes a special move."""
        reader, game, cell = self._reader, self._game, self._reader.path[position]
        if cell in self._entered:
            return None
        moment = reader.moments[max(position - 1, 0)]
        if not game.is_safe(cell, moment.state):
            moment = reader.moments[position]
            # Arriving may itself make the cell safe. If that is by removing its tile, the move says so.
            if not game.is_safe(cell, moment.state) or reader.looks_open(cell, moment.state):
                return None
        atoms = reader.atoms(moment.state)
        is_plainly_open = reader.looks_open(cell, game.opening) and game.is_safe(cell, game.opening)
        if atoms.has("_puzzling", cell) or not is_plainly_open:
            return reader.explainer.cell(cell, moment)
        if not atoms.has("_decides", cell, f"harmless({cell})"):
            return None
        # Most harmless tiles rest on nothing else, which is far quicker to see than to explain.
        if not any(link.mentions or link.needs for link in links_for(atoms, f"harmless({cell})")):
            return None
        explanation = reader.explainer.cell(cell, moment)
        first, *rest = explanation.causes
        laborious = any(cause.rule != WALKING and cause.cells[1:] for cause in rest) or first.cells[_AT_A_GLANCE:]
        return explanation if laborious else None

    def _doing(self, position: int) -> Sequence[Cause]:
        """What the move does beyond stepping and paying."""
        if position == 0:
            return ()
        reader, game = self._reader, self._game
        source, target = reader.path[position - 1 : position + 1]
        before, after = reader.moments[position - 1 : position + 1]
        changed = reader.changed(before.state, after.state)
        repeated = (source, target) in self._made
        self._made.add((source, target))
        if repeated and not changed and not game.counters:
            return ()
        atoms = reader.atoms(before.state)
        is_step = atoms.has("move", source, target, "step") and not links_for(atoms, f"move({source},{target},step)")
        if is_step and before.state.fluents == after.state.fluents:
            return ()
        way, *effects = reader.explainer.move(source, target, before, costs=False).causes
        if game.is_safe(target, before.state) and len(removed_cells(game, changed)) > 1:
            effects = self._victims(position, effects)
        return effects if way.rule == WALKING else [way, *effects]

    def _victims(self, position: int, effects: Sequence[Cause]) -> list[Cause]:
        """A weapon's effects in short: those that the route needs are told in full, and the others are listed."""
        game, path = self._game, self._reader.path
        moves = (game.move(path[each - 1], path[each]) for each in self._served[position])
        needed = {cell for move in moves if move for cell in removed_cells(game, move.reads)}
        # That a weapon is used up goes without saying.
        effects = [cause for cause in effects if cause.cells != (game.strip.cell(path[position]),)]
        wanted = ([cause for cause in effects if needed.intersection(cause.cells[:1])] or effects)[:_MOST_EFFECTS]
        # With them goes any effect that they cite, as what burns cites its Zombie.
        cited = {cell for cause in wanted for cell in cause.cells}
        told = [cause for cause in effects if cited.intersection(cause.cells[:1])]
        if others := tuple(cause.cells[0] for cause in effects if cause not in told and cause.cells):
            told.append(Cause(WALKING, others, _("this also clears {cells}").format(cells=listed(others))))
        return told

    def _opened(self, position: int) -> tuple[Sequence[Cause], list[str]]:
        """For a plain step that an earlier move made legal: why it would be refused otherwise."""
        reader, earlier = self._reader, self.needs[position][-1]
        state = _undone(reader, reader.moments[position - 1].state, earlier)
        causes = reader.explainer.move(reader.path[position - 1], reader.path[position], state).causes
        message = _("{cell} is open by now; before, {causes}")
        return causes, [message.format(cell=self._game.strip.cell(reader.path[position]), causes=in_words(causes))]

    def _under_foot(self, position: int) -> int | None:
        """The cell that the walker comes from, if by a plain step: nobody has to look for that."""
        source, target = self._reader.path[max(position - 1, 0)], self._reader.path[position]
        atoms = self._reader.atoms(self._reader.moments[max(position - 1, 0)].state)
        return source if atoms.has("move", source, target, "step") or atoms.has("_harms", source, target) else None

    def _out_of_sight(self, earlier: int, position: int) -> int:
        """1 for something to keep in mind, and 2 if the reader turns a leaf in the meantime."""
        return min(2, len({cell.spread for cell in self._game.walk(self._reader.path[earlier : position + 1])}))


def _needs(reader: Reader) -> dict[int, list[int]]:
    """For each move onto new ground, by position, the earlier ones without whose changes it would not be legal."""
    game, path, needs = reader.game, reader.path, {}
    changes: dict[int, int] = {}  # by position, the fluents that changed there
    supplies: set[int] = set()  # the positions where something was picked up that no move has needed yet
    entered = {path[0]}
    for position in range(1, len(path)):
        before, after = (moment.state for moment in reader.moments[position - 1 : position + 1])
        move = game.move(path[position - 1], path[position])
        assert move
        suspects = {each for each, fluents in changes.items() if fluents & move.reads} if move.reads else set()
        suspects |= supplies if move.changes or move.reads & game.thresholds else set()
        earlier = [each for each in sorted(suspects) if not game.play(move, _undone(reader, before, each))]
        if earlier and move.target not in entered:
            needs[position] = earlier
            supplies -= set(earlier)
        entered.add(move.target)
        refilled = [each for each in zip(game.counters, before.counts, after.counts, strict=True) if each[2] > each[1]]
        if any(count == counter.most for counter, _was, count in refilled):
            supplies.clear()  # a counter that is full may owe nothing to them
        if changed := reader.changed(before, after):
            changes[position] = changed
            supplies |= {position} if refilled else set()
    return needs


def _undone(reader: Reader, state: State, position: int) -> State:
    """The state, less what the arrival at an earlier position changed and gained."""
    before, after = (moment.state for moment in reader.moments[position - 1 : position + 1])
    changed = reader.changed(before, after)
    counts = zip(state.counts, before.counts, after.counts, strict=True)
    left = tuple(max(0, count - max(0, new - old)) for count, old, new in counts)
    return reader.game.state(state.fluents & ~changed | before.fluents & changed, left)
