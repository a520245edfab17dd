"""The sentences of `import`."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from couloir.base.i18n import _, ngettext
from couloir.explain.phrasing import listed
from couloir.formats.scanning.results import Import


def import_summary(result: Import) -> Iterator[str]:
    looks, book = len(result.groups), result.book
    sizes = {"rows": book.rows, "columns": book.columns, "count": looks}
    yield ngettext(
        "The grids have {rows} × {columns} cells, and {count} look.",
        "The grids have {rows} × {columns} cells, and {count} different looks.",
        looks,
    ).format(**sizes)
    if result.skipped:
        yield _("Pages of the source with no such grid: {pages}.").format(pages=_ranges(result.skipped))
    yield from (doubt.message for doubt in result.doubts)
    if result.skipped and any(doubt.kind == "missing" for doubt in result.doubts):
        yield _("To leave out what comes before and after the maze, give --pages.")
    if any(doubt.kind == "spread" for doubt in result.doubts):
        yield _("To settle how the spreads are read, give --size and --first-page.")
    if result.kept:
        message = _("The book has other tiles than the pictures give at {cells}. They were left as they are.")
        yield message.format(cells=listed(result.kept))
    for rule, pages in result.unseen_rules.items():
        message = _(
            "Words are not read. If the rule {rule} is printed by page {pages}, add 'rule: {rule}' under that page."
        )
        yield message.format(rule=rule, pages=_ranges(pages))
    if result.undecided:
        yield from _what_is_left(result)


def _what_is_left(result: Import) -> Iterator[str]:
    cells = result.undecided
    yield ngettext("{count} cell is still ?.", "{count} cells are still ?.", cells).format(count=cells)
    pictures = [group.picture for group in result.groups if group.picture and not group.tile]
    if not pictures:
        yield _("Add --pictures DIR to get a picture of each look, and name it once.")
        return
    yield ngettext(
        "Rename {file} after its tile, as in wolf.png or wolf (2).png, and run this again.",
        "Rename the {count} unnamed pictures in {folder} after their tiles, as in wolf.png or wolf (2).png, "
        "and run this again.",
        len(pictures),
    ).format(count=len(pictures), file=pictures[0], folder=pictures[0].parent)


def _ranges(numbers: Iterable[int]) -> str:
    runs = ([number for _place, number in run] for _key, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
