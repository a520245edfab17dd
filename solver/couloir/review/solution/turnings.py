"""The steps that lie beside the route: turnings that are refused at once, and false trails.

A trail is followed by legal moves, from the state in which the reader finds it, as far as the route's own ground: its
cells, and the rooms that it crosses. Each cell beside the route is told once, the first time that the walker sees it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from couloir.base.graphs import grouped
from couloir.base.i18n import _, ngettext
from couloir.base.words import capitalised
from couloir.explain.earlier_moves import effects
from couloir.explain.explanation import WALKING, Cause, Moment
from couloir.explain.phrasing import each_of, listed, tile_at, tiles_at
from couloir.game.exploring import Place, explore
from couloir.game.game import FREE
from couloir.review.solution.reader import Reader
from couloir.review.solution.refusals import RefusedMove, refusals
from couloir.review.solution.steps import Load, Step, in_words

_MOST_PLACES = 3000  # of one trail
_STATES_PER_CELL = 16
_MOST_TESTED = 5  # of the moves of one trail that cannot be taken back
_MOST_TOLD = 2  # of the refusals along one trail


class Turnings:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._game = reader, reader.game
        self._positions = grouped((cell, position) for position, cell in enumerate(reader.path))
        self._trace = self._game.trace(reader.path, strict=True)
        self._ground = set(reader.path)
        self._roamed: set[tuple[int, int]] = set()  # cells of rooms, with the fluents in which they were seen
        self._refused: set[int] = set()
        self._followed: set[int] = set()

    def at(self, position: int) -> Iterator[Step]:
        """The turnings from this position of the walk, or from anywhere in its room."""
        reader, game = self._reader, self._game
        here, moment = game.strip.cell(reader.path[position]), reader.moments[position]
        for station in self.cross(position):
            wanted = partial(self._is_untold, station.cell, position)
            for each in refusals(reader, station.cell, moment._replace(state=station.state), wanted):
                self._refused.add(each.target)
                cell, load = game.strip.cell(each.target), reader.load(each.target, each.causes, station.cell)
                yield Step(each.kind, cell, here, position, f"{each.clause}.", each.causes, load, each.gist)
            for move in game.moves_from(station.cell):
                if self._is_turning(station.cell, move.target, position):
                    state = game.step(station.cell, move.target, station.state)
                    if state and (step := self._trail(position, Place(move.target, state, station))):
                        yield step

    def cross(self, position: int) -> list[Place]:
        """The places of this position and its room, which from now on are the route's own ground."""
        stations = self._room(Place(self._reader.path[position], self._reader.moments[position].state))
        self._ground.update(station.cell for station in stations)
        return stations

    def _room(self, start: Place) -> list[Place]:
        """The place, and those off the route to which free moves lead without changing anything."""
        game = self._game
        if start.cell not in game.rooms:
            return [start]

        def toll(before: Place, after: Place) -> int | None:
            free = game.passage(before.cell, after.cell) == FREE and not self._reader.changed(before.state, after.state)
            new = after.cell not in self._positions and (after.cell, after.state.fluents) not in self._roamed
            return 1 if free and new else None

        places = list(explore(game, [start], key=lambda place: place.cell, toll=toll))
        self._roamed.update((place.cell, place.state.fluents) for place in places)
        return places

    def _is_untold(self, source: int, position: int, target: int) -> bool:
        """A cell of the route that is not safe yet has its own step later. One that is safe may be a short cut."""
        if target not in self._positions:
            return target not in self._refused
        is_safe = self._game.is_safe(target, self._reader.moments[position].state)
        return is_safe and target not in self._refused and self._is_turning(source, target, position)

    def _is_turning(self, source: int, target: int, position: int) -> bool:
        """Whether the move leads to new ground off the route, or cuts ahead to a later part of it."""
        game = self._game
        if target in self._followed or game.passage(source, target, strict=True) in self._trace:
            return False
        if target in self._positions:
            return self._is_ahead(target, position) and game.passage(source, target) != FREE
        return target not in self._ground

    # ---- False trails

    def _trail(self, position: int, first: Place) -> Step | None:
        reader, game = self._reader, self._game
        places, whole = self._follow(first, position)
        inside: dict[int, Place] = {}  # the nearest place on each cell
        for place in places:
            if place.cell not in self._ground:
                inside.setdefault(place.cell, place)
        ends = [place for place in places if place.cell in self._ground]
        stops = self._stops(position, [place for place in places if place.cell in inside])
        decoys = self._decoys(places)
        ahead = places[-1] if self._is_ahead(places[-1].cell, position) else None
        # Ground that joins the route in several places has other turnings to tell.
        self._followed.update(inside.keys() & ahead.path() if ahead else inside)
        last = ahead or [first, *inside.values()][-1]
        trail = game.walk(last.path()[len(first.path()) - 2 :])
        depth = len(trail) - 1
        if depth == 1 and ends and not (ahead or stops or decoys):
            return None  # a nook, whose end is in plain sight

        opening = _opening(depth, bool(ahead), whole).format(source=trail[0], cell=trail[1], end=trail[-1], count=depth)
        closing, walls = ("", ()) if ahead else self._closing(position, last, stops, whole)
        outcome, causes = self._outcome(position, ends, ahead, decoys)
        loads = [reader.load(stop.target, stop.causes, stop.source) for stop in stops]
        loads += [reader.load(game.strip.number(causes[0].cells[0]), causes)] if causes and causes[0].cells else []
        hardest = max(loads, key=lambda load: (not load.familiar, load), default=Load())
        return Step(
            "trail",
            trail[1],
            game.strip.cell(reader.path[position]),
            position,
            " ".join(filter(None, [opening, closing, "" if ahead else self._no_return(position, places), outcome])),
            (*causes, *(cause for stop in stops for cause in stop.causes), *decoys.values(), *walls),
            hardest._replace(depth=depth),
            trail=trail,
            decoys=game.walk(decoys),
        )

    def _closing(
        self, position: int, last: Place, stops: Sequence[RefusedMove], whole: bool
    ) -> tuple[str, Sequence[Cause]]:
        """What stops a trail, in words; with the causes of the obvious tiles at its end, if nothing else does there."""
        reader, game = self._reader, self._game
        is_deep = last.before is not None and last.before.cell not in self._ground
        at_the_end = [stop for stop in stops if stop.source == last.cell][:1]
        walls = reader.atoms(last.state).unsafe_beside(last.cell) if whole and not at_the_end and is_deep else []
        by_tile = grouped((tile_at(game, cell), str(game.strip.cell(cell))) for cell in walls)
        tiles = each_of(list(by_tile), lambda tile, form: f"{tile:{form}} ({', '.join(by_tile[tile])})")
        sentences = [_("It runs into {tiles}.").format(tiles=tiles)] if walls else []
        # One reason at the very end is always given, and the others if they are new.
        reasons: dict[str, RefusedMove] = {}
        for stop in (*at_the_end, *(stop for stop in stops if stop.target not in self._refused)):
            reasons.setdefault(stop.gist or stop.clause, stop)
        told = list(reasons.values())[:_MOST_TOLD]
        sentences += [f"{stop.clause}." for stop in told]
        if others := game.walk(stop.target for stop in stops if stop not in told):
            sentences.append(_("Also shut: {cells}.").format(cells=listed(others)))
        moment = self._moment(position, last)
        return " ".join(sentences), [reader.explainer.cell(cell, moment).causes[0] for cell in walls]

    def _is_ahead(self, cell: int, position: int) -> bool:
        return cell in self._positions and self._positions[cell][0] > position

    def _follow(self, first: Place, position: int) -> tuple[list[Place], bool]:
        """A trail's places, nearest first, up to any that is further on the route; and whether none was left out."""
        met: Counter[int] = Counter()
        capped: set[int] = set()

        def toll(before: Place, after: Place) -> int | None:
            if met[after.cell] >= _STATES_PER_CELL:
                capped.add(after.cell)
            return None if before.cell in self._ground or after.cell in capped else 1

        def key(place: Place) -> tuple[int, int]:
            return place.cell, place.state.fluents & ~self._game.thresholds

        places = []
        for place in islice(explore(self._game, [first], key=key, toll=toll), _MOST_PLACES):
            met[place.cell] += 1
            places.append(place)
            if self._is_ahead(place.cell, position):
                break
        return places, len(places) < _MOST_PLACES and not capped

    def _stops(self, position: int, places: Sequence[Place]) -> list[RefusedMove]:
        """The refusals along a trail, deepest first. A cell that some walk of the trail gets onto is not among them."""
        nearest = {place.cell: place for place in reversed(places)}
        found: dict[int, RefusedMove] = {}

        def wanted(cell: int) -> bool:
            return cell not in nearest and cell not in self._ground and cell not in found

        for place in reversed(places):
            if nearest[place.cell] is place:
                for stop in refusals(self._reader, place.cell, self._moment(position, place), wanted):
                    found[stop.target] = stop
        return list(found.values())

    def _decoys(self, places: Sequence[Place]) -> dict[int, Cause]:
        """The cells off the route that do something, each with the rule by which it does."""
        reader, decoys = self._reader, {}
        for place in places:
            before = place.before
            assert before
            if reader.changed(before.state, place.state) & place.state.fluents:
                cell = place.cell
            elif not reader.atoms(before.state).has("move", before.cell, place.cell, "step"):
                cell = before.cell
            else:
                continue
            if cell not in self._positions and cell not in decoys:
                causes = reader.explainer.move(before.cell, place.cell, before.state, costs=False).causes
                decoys[cell] = next((cause for cause in causes if cause.rule != WALKING), causes[-1])
        return decoys

    def _no_return(self, position: int, places: Sequence[Place]) -> str:
        """A sentence on the first move of the trail after which the route is out of reach, if there is one."""
        if self._game.counters:  # a trail is followed with one count for each place, which proves nothing
            return ""
        one_way = (
            place
            for place in places
            if place.before
            and place.cell not in self._ground
            and not self._game.step(place.cell, place.before.cell, place.state)
        )
        for place in islice(one_way, _MOST_TESTED):
            onward, whole = self._follow(place, position)
            if whole and not any(each.cell in self._ground for each in onward):
                return _("There is no way back from {cell}.").format(cell=self._game.strip.cell(place.cell))
        return ""

    def _outcome(
        self, position: int, ends: Sequence[Place], ahead: Place | None, decoys: dict[int, Cause]
    ) -> tuple[str, tuple[Cause, ...]]:
        """What becomes of a reader who comes out of the trail, and follows the route from there."""
        reader, game = self._reader, self._game
        if ahead:
            broken = self._breaks(self._positions[ahead.cell][0], self._moment(position, ahead))
            return broken or (_("It is only a detour."), ())
        start = reader.moments[position].state
        for end in ends:
            if end.cell == reader.path[position] and reader.changed(start, end.state):
                # The counters are the route's own, since dawdling is not the trail's fault.
                moment = self._moment(position, end)._replace(state=game.state(end.state.fluents, start.counts))
                if broken := self._breaks(position, moment):
                    harm = moment.past[-1]  # the ends come nearest first, so the trail did no harm before this
                    text = _("Do not go as far as {cell}: {effects}.").format(
                        cell=game.strip.cell(harm.target),
                        effects=in_words(effects(reader.atoms(start).index, harm)[:1]),
                    )
                    return f"{text} {broken[0]}", broken[1]
        sentences = [_("It is no use reaching {tiles}.").format(tiles=tiles_at(game, decoys))] if decoys else []
        if others := [end.cell for end in ends if end.cell in self._positions and end.cell != reader.path[position]]:
            sentences.append(_("It only leads back to {cell}.").format(cell=game.strip.cell(others[0])))
        return " ".join(sentences), ()

    def _breaks(self, position: int, moment: Moment) -> tuple[str, tuple[Cause, ...]] | None:
        """Where and why the walk fails for one who takes it up at this position, at this moment; if it does."""
        path = self._reader.path[position:]
        states = self._game.replay(path, moment.state)
        if len(states) == len(path):
            return None
        moment = moment.along(path, states)[-1]
        source, target = path[len(states) - 1 : len(states) + 1]
        causes = self._reader.explainer.move(source, target, moment).causes
        text = _("You would then be stopped at {cell}. {causes}.")
        return text.format(cell=self._game.strip.cell(target), causes=capitalised(in_words(causes))), causes

    def _moment(self, position: int, place: Place) -> Moment:
        """The moment at a place that was reached from this position of the walk."""
        places = [place]
        while before := places[-1].before:
            places.append(before)
        return self._reader.moments[position].along(place.path(), [each.state for each in reversed(places)])[-1]


def _opening(depth: int, cuts_ahead: bool, whole: bool) -> str:
    if cuts_ahead:
        return ngettext(
            "The turning from {source} to {cell} joins the route further on, in {count} move.",
            "The turning from {source} to {cell} joins the route further on, at {end}, in {count} moves.",
            depth,
        )
    if not whole:
        return _("The turning from {source} to {cell} is a false trail, at least {count} moves deep, as at {end}.")
    return ngettext(
        "The turning from {source} to {cell} ends there, {count} move in.",
        "The turning from {source} to {cell} ends {count} moves in, at {end}.",
        depth,
    )
