"""What must change in an author's file for it to read as another book, whatever the file's format."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from couloir.base.book import Book, Cell
from couloir.base.graphs import grouped
from couloir.base.words import fold
from couloir.formats.keywords import KEYWORDS
from couloir.formats.lines import spell, value_of, values_of, words_of
from couloir.formats.raw_book import RawBook, RawLine, Row
from couloir.rules.rulebook import rulebook_of

Moves = dict[int, int]  # the new number of each page that stays, by its old one
Speller = Callable[[Sequence[Hashable]], list[str]]

_PAGE_OF_CELL = re.compile(r"[0-9]+(?=\s*:\s*[A-Za-z])")


@dataclass
class LineChanges:
    replaced: dict[RawLine, list[str]] = field(default_factory=dict)  # by no line, one or several
    before: dict[RawLine, list[str]] = field(default_factory=dict)
    after: dict[RawLine, list[str]] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)  # of a key that the file did not use
    under_page: dict[int, list[str]] = field(default_factory=dict)


def line_changes(raw: RawBook, old: Book, new: Book, *, in_cells: bool = False) -> LineChanges:
    """A line that still says something true stays as it was typed."""
    changes = LineChanges()
    rulebook = rulebook_of(old)
    groups: dict[tuple[str, int | None], list[tuple[RawLine, list[Hashable]]]] = defaultdict(list)
    changed = [key for key in KEYWORDS if values_of(old, key) != values_of(new, key)]
    for line in raw.lines:
        if line.key in changed:
            values = [value_of(line, word, rulebook) for word in words_of(line)]
            groups[line.key, line.page if KEYWORDS[line.key].of_page else None].append((line, values))
    wanted: dict[tuple[str, int | None], list[Hashable]] = {group: [] for group in groups}
    for key in changed:
        for value in values_of(new, key):
            page = value[0] if KEYWORDS[key].of_page else None
            wanted.setdefault((key, page), []).append(value)
    spellers = {key: speller(raw, key, in_cells) for key in changed}
    for (key, page), values in wanted.items():
        write = spellers[key]
        if (key, page) in groups:
            _match(write, groups[key, page], values, changes)
        elif page is None:
            changes.added += write(values)
        else:
            changes.under_page.setdefault(page, []).extend(write(values))
    return changes


def _match(
    write: Speller, lines: list[tuple[RawLine, list[Hashable]]], values: list[Hashable], changes: LineChanges
) -> None:
    positions = grouped((value, position) for position, value in enumerate(values))
    done = 0
    stale: list[RawLine] = []
    for line, own in lines:
        starts = positions[own[0]] if own else []
        nearest = bisect_left(starts, done)
        start = next((start for start in starts[nearest : nearest + 8] if values[start : start + len(own)] == own), -1)
        if start < 0:
            stale.append(line)
            continue
        changes.before[line] = _reuse(stale, write(values[done:start]), changes)
        done, stale = start + len(own), []
    changes.after[lines[-1][0]] = _reuse(stale, write(values[done:]), changes)


def _reuse(stale: Sequence[RawLine], texts: list[str], changes: LineChanges) -> list[str]:
    """Put new lines where the stale ones stood. If none did, give them back."""
    for index, line in enumerate(stale):
        changes.replaced[line] = texts[index:] if index == len(stale) - 1 else texts[index : index + 1]
    return [] if stale else texts


def changed_tiles(raw: RawBook, old: Book, new: Book) -> Iterator[tuple[Row, Cell]]:
    """The cells that both books have, with different tiles, and the rows where they are written."""
    for page in raw.pages:
        if page.number in new.page_numbers:
            pages = old.pages[page.number - old.first_page], new.pages[page.number - new.first_page]
            for number, (row, before, after) in enumerate(zip(page.rows, *pages, strict=False), 1):
                if before != after:
                    columns = enumerate(zip(before, after, strict=False), 1)
                    yield from ((row, Cell(page.number, at, number)) for at, (was, now) in columns if was != now)


def _words_used(raw: RawBook, book: Book) -> Counter[tuple[str, str]]:
    """How often each tile is written in each way."""
    used: Counter[tuple[str, str]] = Counter()
    for page in raw.pages:
        for row, names in zip(page.rows, book.pages[page.number - book.first_page], strict=True):
            used.update(zip(names, row.words, strict=True))
    return used


def _author_language(raw: RawBook, book: Book) -> str:
    """The language of most of the tile names that differ between the two."""
    french = {name: fold(tile.french) for name, tile in rulebook_of(book).tiles.items()}
    written = [(name, fold(word)) for name, word in _words_used(raw, book)]
    lead = sum((word == french.get(name, name)) - (word == name) for name, word in written)
    return "fr" if lead > 0 else "en"


def shape(book: Book) -> tuple[range, int, int]:
    return book.page_numbers, book.rows, book.columns


def renumbered(text: str, moves: Moves) -> str:
    """A line with its cells on their pages' new numbers. A removed page gives 0, and the line is corrected later."""
    code, slashes, comment = text.partition("//")
    return _PAGE_OF_CELL.sub(lambda match: str(moves.get(int(match[0]), 0)), code) + slashes + comment


def speller(raw: RawBook, key: str, in_cells: bool) -> Speller:
    """Spells lines in the language that the author uses for this keyword, or else for most keywords."""
    lines = [line for line in raw.lines if line.key == key] or raw.lines
    return partial(spell, key, in_cell=in_cells, french=2 * sum(line.french for line in lines) > len(lines))


def author_spelling(raw: RawBook, old: Book, new: Book) -> Callable[[str], str]:
    """Spells a tile as this author does, or else in the language and letter case of the author's other tiles."""
    used = _words_used(raw, old)
    habits = {name: word for (name, word), _count in reversed(used.most_common())}
    known, tiles = rulebook_of(old).tiles, rulebook_of(new).tiles
    french = _author_language(raw, old) == "fr"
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
