"""What must change in an author's file for it to read as another book, whatever the file's format."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from couloir.asp.rulebook import rulebook_of
from couloir.book import Book, Cell
from couloir.formats.lines import FIELDS, spell, value_of, values_of, words_of
from couloir.formats.manuscript import Line, Manuscript, Row
from couloir.words import fold


@dataclass
class LineChanges:
    replaced: dict[Line, list[str]] = field(default_factory=dict)  # by no line, one or several
    before: dict[Line, list[str]] = field(default_factory=dict)
    after: dict[Line, list[str]] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)  # of a key that the file did not use
    under_page: dict[int, list[str]] = field(default_factory=dict)


def line_changes(script: Manuscript, old: Book, new: Book, *, in_cells: bool = False) -> LineChanges:
    """A line that still says something true stays as it was typed."""
    changes = LineChanges()
    rulebook = rulebook_of(old)
    groups: dict[tuple[str, int | None], list[tuple[Line, list[Hashable]]]] = defaultdict(list)
    changed = [key for key in FIELDS if values_of(old, key) != values_of(new, key)]
    for line in script.lines:
        if line.key in changed:
            values = [value_of(line, word, rulebook) for word in words_of(line)]
            groups[line.key, line.page if line.key == "rule" else None].append((line, values))
    wanted: dict[tuple[str, int | None], list[Hashable]] = {group: [] for group in groups}
    for key in changed:
        for value in values_of(new, key):
            page = value[0] if key == "rule" and isinstance(value, tuple) else None
            wanted.setdefault((key, page), []).append(value)
    for (key, page), values in wanted.items():
        if (key, page) in groups:
            _match(key, groups[key, page], values, changes, in_cells)
        elif page is None:
            changes.added += spell(key, values, in_cell=in_cells)
        else:
            changes.under_page[page] = spell(key, values)
    return changes


def _match(
    key: str, lines: list[tuple[Line, list[Hashable]]], values: list[Hashable], changes: LineChanges, in_cells: bool
) -> None:
    positions = defaultdict(list)
    for position, value in enumerate(values):
        positions[value].append(position)
    done = 0
    stale: list[Line] = []
    for line, own in lines:
        starts = positions[own[0]] if own else []
        nearest = bisect_left(starts, done)
        start = next((start for start in starts[nearest : nearest + 8] if values[start : start + len(own)] == own), -1)
        if start < 0:
            stale.append(line)
            continue
        changes.before[line] = _reuse(stale, spell(key, values[done:start], in_cell=in_cells), changes)
        done, stale = start + len(own), []
    changes.after[lines[-1][0]] = _reuse(stale, spell(key, values[done:], in_cell=in_cells), changes)


def _reuse(stale: Sequence[Line], texts: list[str], changes: LineChanges) -> list[str]:
    """Put new lines where the stale ones stood. If none did, give them back."""
    for index, line in enumerate(stale):
        changes.replaced[line] = texts[index:] if index == len(stale) - 1 else texts[index : index + 1]
    return [] if stale else texts


def changed_tiles(script: Manuscript, old: Book, new: Book) -> Iterator[tuple[Row, Cell]]:
    """The cells that both books have, with different tiles, and the rows where they are written."""
    for page in script.pages:
        if page.number in new.page_numbers:
            pages = old.pages[page.number - old.first_page], new.pages[page.number - new.first_page]
            for number, (row, before, after) in enumerate(zip(page.rows, *pages, strict=False), 1):
                if before != after:
                    columns = enumerate(zip(before, after, strict=False), 1)
                    yield from ((row, Cell(page.number, at, number)) for at, (was, now) in columns if was != now)


def _words_used(script: Manuscript, book: Book) -> Counter[tuple[str, str]]:
    """How often each tile is written in each way."""
    used: Counter[tuple[str, str]] = Counter()
    for page in script.pages:
        for row, names in zip(page.rows, book.pages[page.number - book.first_page], strict=True):
            used.update(zip(names, row.words, strict=True))
    return used


def author_language(script: Manuscript, book: Book) -> str:
    """The language of most of the tile names that differ between the two."""
    french = {name: fold(tile.french) for name, tile in rulebook_of(book).tiles.items()}
    written = [(name, fold(word)) for name, word in _words_used(script, book)]
    lead = sum((word == french.get(name, name)) - (word == name) for name, word in written)
    return "fr" if lead > 0 else "en"


def same_shape(one: Book, other: Book) -> bool:
    return (one.page_numbers, one.rows, one.columns) == (other.page_numbers, other.rows, other.columns)


def author_spelling(script: Manuscript, old: Book, new: Book) -> Callable[[str], str]:
    """Spells a tile as this author does, or else in the language and letter case of the author's other tiles."""
    used = _words_used(script, old)
    habits = {name: word for (name, word), _count in reversed(used.most_common())}
    known, tiles = rulebook_of(old).tiles, rulebook_of(new).tiles
    french = author_language(script, old) == "fr"
    words = [word for _name, word in used if word[0].isalpha()]
    cases: list[Callable[[str], str]] = [str.lower, str.upper, str.capitalize]
    case = max(cases, key=lambda case: sum(case(word) == word for word in words))

    def spelling(name: str) -> str:
        if name not in tiles:
            return name
        if name in habits and known.get(name) == tiles[name]:
            return habits[name]
        return case(tiles[name].french if french else name)

    return spelling
