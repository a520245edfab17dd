"""A worked example of each rule that a book uses: a tiny board, with the statuses and causes that the rules give it.

The shipped rules have their boards in examples.toml, and `experiments.py` finds boards for an author's own. No example
shows a place in the book, so none gives anything away.
"""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from couloir.base.book import EMPTY, Book, Cell, Walk, blank, column_name
from couloir.base.errors import InputError
from couloir.base.i18n import _, decimal
from couloir.base.words import capitalised
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import WALKING, Cause, Moment
from couloir.explain.phrasing import rule_title
from couloir.explain.wiping import Wiper
from couloir.game.moves import State
from couloir.game.story import counter_values, removed_cells
from couloir.review.solution.experiments import Experiment, trial_of_local_rule, trial_of_other_rules, trial_of_tile
from couloir.rules.facts import Strip
from couloir.rules.rulebook import Rulebook, load_rulebook, rulebook_of

_PAGE = 2  # of the cells of an example
_APART = 6  # pages, between the examples of one board


@dataclass(frozen=True)
class Example:
    """`board` is one page, whose cells the caption calls A1, B1 and so on. `statuses` hold at the end of `walk`.

    `tiles` are those that it explains. `folds` has each column after which a new page would begin, and whether the
    spine lies there. A `surprise` shows an author's tile doing more than be safe or deadly.
    """

    title: str
    tiles: frozenset[str]
    board: Book
    folds: tuple[tuple[int, bool], ...]
    statuses: Mapping[Cell, str]
    walk: Walk
    removed: Walk
    caption: str
    surprise: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it shows just one tile, which is safe or not by itself."""
        tiles = [cell for cell in self.board.cells() if self.board.tile(cell) != EMPTY]
        unsafe = {cell for cell, status in self.statuses.items() if status != "safe"}
        return not self.walk and len(tiles) == 1 and unsafe <= set(tiles)


class _Trusting(Wiper):
    """The shipped rules cite all that they rest on, and testing that would take most of an example's time."""

    def missing(self, goals: Collection[str], cell: int, cited: Collection[int], state: State) -> list[int]:
        return []


def examples(book: Book, pages: range) -> tuple[Example, ...]:
    """For the tiles and the local rules of these pages, in the current language."""
    rulebook, part = rulebook_of(book), book.excerpt(pages)
    unknown = {cell: EMPTY for cell in part.cells() if part.tile(cell) not in rulebook.tiles}
    part = part.with_tiles(unknown)
    used = dict.fromkeys(map(part.tile, part.cells()))
    local = dict.fromkeys(rule for _page, rule in part.local_rules)
    found: list[Example] = []
    # An author's rules may refuse a board that is no whole book. The book is then printed with the examples so far.
    with suppress(InputError):
        found += _shipped(part, rulebook, used, local)
        if not all(file.is_shipped for file in rulebook.house):
            explained = {tile for example in found for tile in example.tiles}
            found += _own(part, rulebook, [tile for tile in used if tile not in explained], local)
    return tuple(found)


def _own(book: Book, rulebook: Rulebook, used: Collection[str], local: Collection[str]) -> Iterator[Example]:
    packs = tuple(name for name in book.house_rules if not name.lower().endswith(".lp"))
    base = load_rulebook(packs)
    for tile in (rulebook.tiles[name] for name in used if name not in base.tiles):
        plain = _table()["plain"].get(tile.category)
        trial, surprise = trial_of_tile(book, tile.name, plain if plain in rulebook.tiles else EMPTY)
        own, shared = (rulebook.wording(key) for key in (f"legend({tile.term})", f"legend_class({tile.category})"))
        if surprise or own or not shared:
            yield replace(_worked(trial, capitalised(tile.label), {tile.name}), surprise=surprise)
    for rule in (rule for rule in local if rule not in base.local_rules):
        if shown := trial_of_local_rule(book, rule):
            yield _worked(shown, _("Local rule: {name}").format(name=capitalised(rule)), ())
    if rulebook.shipped == base.shipped and (shown := trial_of_other_rules(book, packs)):
        yield _worked(shown, _("A house rule"), ())


def rule_heading(rulebook: Rulebook, rule: int | str) -> str:
    title = rule_title(rulebook, rule)
    if isinstance(rule, str):
        return capitalised(title or rule)
    return (_("Rule {number}: {title}") if title else _("Rule {number}")).format(number=rule, title=title)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _shipped(book: Book, rulebook: Rulebook, used: Collection[str], local: Collection[str]) -> Iterator[Example]:
    groups = _table()["any"]
    cast = {word: next((tile for tile in tiles if tile in used), tiles[0]) for word, tiles in groups.items()}
    wanted: list[tuple[Experiment, str, list[str]]] = []  # each with its title and its tiles
    for entry in _table()["example"]:
        tiles = [tile for word in entry.get("when", ()) for tile in groups.get(word, [word]) if tile in used]
        # A tile of the same name may belong to some other rule file, which then has no title for this rule.
        if not (tiles or entry.get("local") in local) or not rule_title(rulebook, entry["rule"]):
            continue
        trial = _drawn(book, entry, cast | {"@": tiles[0] if tiles else EMPTY})
        if all(trial.board.tile(cell) in rulebook.tiles for cell in trial.board.cells()):
            wanted.append((trial, rule_heading(rulebook, entry["rule"]), tiles))
    if all(file.is_shipped for file in rulebook.house) and wanted:
        trials = _in_one_book([trial for trial, _title, _tiles in wanted])
        cells = [Strip.of(trial.board).number(cell) for trial in trials for cell in trial.shown]
        explainer = Explainer(trials[0].board, lenient=True, wiper=_Trusting, cells=cells)
        for trial, (_alone, title, tiles) in zip(trials, wanted, strict=True):
            yield _worked(trial, title, tiles, explainer)
    else:
        yield from (_worked(*each) for each in wanted)


def _in_one_book(trials: Sequence[Experiment]) -> list[Experiment]:
    """The same trials on one board, which is ground far sooner than one for each. All their cells must be `shown`.

    They lie further apart than any shipped rule reaches. Each first page is moved to the right, to meet its second.
    """
    columns, rows = max(trial.board.columns for trial in trials), max(trial.board.rows for trial in trials)

    def moved(index: int, cells: Walk) -> Walk:
        own = trials[index].board
        shifts = {own.first_page: columns - own.columns}
        return tuple(Cell(page + _APART * index, column + shifts.get(page, 0), row) for page, column, row in cells)

    tiles, rules = dict[Cell, str](), list[tuple[int, str]]()
    for index, trial in enumerate(trials):
        tiles.update(zip(moved(index, trial.shown), map(trial.board.tile, trial.shown), strict=True))
        rules += [(page + _APART * index, rule) for page, rule in trial.board.local_rules]
    board = blank(trials[0].board, _PAGE, _APART * len(trials), columns, rows).with_tiles(tiles)
    board = replace(board, local_rules=tuple(rules))
    return [Experiment(board, *(moved(index, cells) for cells in trial[1:])) for index, trial in enumerate(trials)]


def _drawn(book: Book, entry: Mapping[str, Any], cast: Mapping[str, str]) -> Experiment:
    rows = [line.replace("|", " ").split() for line in entry["board"].splitlines()]
    first, count = entry.get("first", _PAGE), entry["board"].splitlines()[0].count("|") + 1
    columns = len(rows[0]) // count

    def cell(column: int, row: int) -> Cell:
        return Cell(first + (column - 1) // columns, (column - 1) % columns + 1, row)

    words = {cell(x, y): word for y, row in enumerate(rows, 1) for x, word in enumerate(row, 1)}
    tiles = {place: cast.get(word.rstrip("?"), word.rstrip("?")) for place, word in words.items()}
    board = blank(book, first, count, columns, len(rows)).with_tiles(tiles)
    if "local" in entry:
        board = replace(board, local_rules=((first, entry["local"]),))
    walk = tuple(cell(*Cell.parse(f"0:{name}")[1:]) for name in entry.get("walk", "").split())
    return Experiment(board, tuple(words), walk, tuple(place for place, word in words.items() if word.endswith("?")))


def _worked(trial: Experiment, title: str, tiles: Collection[str], shared: Explainer | None = None) -> Example:
    """Put the trial to the rules, and cut the board down to the cells that matter."""
    explainer = shared or Explainer(trial.board, lenient=True)
    game, (walk, moment, told) = explainer.game, _walked(explainer, trial.walk)
    told += [explainer.cell(cell, moment).causes for cell in trial.asked]
    cited = [cell for causes in told for cause in causes for cell in cause.cells]
    places = _window(trial.board, [*trial.shown, *trial.walk, *cited], game.rulebook.hexagonal)
    unsafe = game.unsafe_cells(moment.state)
    width, height = max(places.values())[1:]
    board = blank(trial.board, _PAGE, 1, width, height)
    folds = {new.column: old.page % 2 == 0 for old, new in places.items() if old.column == trial.board.columns}
    names = {str(old): f"{column_name(new.column)}{new.row}" for old, new in places.items()}
    return Example(
        title,
        frozenset(tiles),
        board.with_tiles({new: trial.board.tile(old) for old, new in places.items()}),
        tuple(fold for fold in folds.items() if fold[0] < width),
        {new: unsafe.get(game.strip.number(old), "safe") for old, new in places.items()},
        tuple(places[cell] for cell in walk),
        tuple(places[cell] for cell in removed_cells(game, moment.state.fluents) if cell in places),
        re.sub(r"\d+:[A-Z]+\d+", lambda address: names.get(address[0], address[0]), _caption(told)),
    )


def _walked(explainer: Explainer, walk: Walk) -> tuple[Walk, Moment, list[tuple[Cause, ...]]]:
    """The walk as far as it is legal, the moment at its end, and the causes of its last move, or of the refused one."""
    game, moment = explainer.game, Moment(explainer.game.opening)
    path, told = game.path(walk), list[tuple[Cause, ...]]()
    states = game.replay(path, game.opening)
    for position in range(1, min(len(states) + 1, len(path))):
        source, target = path[position - 1 : position + 1]
        if position == len(states):
            return walk[:position], moment, [explainer.move(source, target, moment).causes]
        if position == len(path) - 1:
            way, *effects = explainer.move(source, target, moment).causes
            before, after = (counter_values(game, state) for state in states[-2:])
            # What a budget is charged is among the effects already.
            for name in (each.name for each in game.counters if not each.is_budget):
                text = _("{counter}: from {before} to {after}").format(
                    counter=game.rulebook.counter_label(name), before=decimal(before[name]), after=decimal(after[name])
                )
                effects += [Cause(WALKING, (), text)] if before[name] != after[name] else []
            told.append(tuple(effects) if effects and way.rule == WALKING and not game.counters else (way, *effects))
        moment = moment.then(source, target, states[position])
    return walk, moment, told


def _caption(told: list[tuple[Cause, ...]]) -> str:
    """A sentence for each chain of causes, with nothing said twice."""
    sentences, said = [], set[str]()
    for causes in told:
        if new := [text for text in dict.fromkeys(cause.text for cause in causes) if text not in said]:
            sentences.append(capitalised(_("; ").join(new)) + ".")
            said.update(new)
    return " ".join(sentences)


def _window(board: Book, cells: Collection[Cell], hexagonal: bool) -> dict[Cell, Cell]:
    """The smallest rectangle round the cells: each cell in it, with its place on a page of that size."""

    def along(cell: Cell) -> int:
        return cell.page * board.columns + cell.column

    left, right = min(map(along, cells)), max(map(along, cells))
    top, bottom = min(cell.row for cell in cells), max(cell.row for cell in cells)
    if hexagonal and top % 2 == 0:  # or the wrong rows would be staggered
        top -= 1
    return {
        Cell((x - 1) // board.columns, (x - 1) % board.columns + 1, y): Cell(_PAGE, x - left + 1, y - top + 1)
        for x in range(left, right + 1)
        for y in range(top, bottom + 1)
    }
