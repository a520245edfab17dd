"""`couloir readings`: each disputed reading tried the other way, with the page for those that change the answer."""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from couloir.base.book import Book, Cell
from couloir.base.i18n import _, ngettext
from couloir.base.nouns import Phrase
from couloir.base.words import printable
from couloir.cli.common import Answer, Status, add_book, read_book
from couloir.cli.findings import drawn
from couloir.cli.text_picture import Sign
from couloir.explain.phrasing import each_of, listed
from couloir.game.game import Game
from couloir.reports.data import picked, plain
from couloir.reports.verdicts import clause, status_word
from couloir.review.differences import Difference
from couloir.review.readings import Alternative, Readings, readings
from couloir.rules.rulebook import Rulebook, load_rulebook, rulebook_of, term_of

_MOST_LINES = 6
_MOST_SPREADS = 1
NOTHING_YET = Readings("undecided", ())


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)


def run(args: argparse.Namespace) -> Answer:
    book = read_book(args)
    result = readings(book)
    return _answer(result, rulebook_of(book), {} if args.json else _pictures(book, result, args.color))


def undecided(_args: argparse.Namespace, reason: str, so_far: Readings) -> Answer:
    return _answer(replace(so_far, reason=reason), load_rulebook(), {})


def _answer(result: Readings, rulebook: Rulebook, pictures: dict[Alternative, str]) -> Answer:
    paragraphs = [_headline(result, rulebook), *_sets(result)]
    for each in sorted(result.alternatives, key=lambda each: not each.sensitive):
        paragraphs.append("\n  ".join(map(printable, [_outcome(result, each, rulebook), *_details(each)])))
        paragraphs += [pictures[each]] if each in pictures else []
    tried = {"readings": plain(result.alternatives), "reason": result.reason or None}
    data = picked(result, "verdict", "sensitive", "unique_under", "tried_up_to", "complete") | tried
    return Answer("\n\n".join(paragraphs), data, Status.UNDECIDED if result.reason else Status.DONE)


def _headline(result: Readings, rulebook: Rulebook) -> str:
    sentences = [_("As written, {verdict}.").format(verdict=clause(result.verdict))]
    if result.sensitive:
        message = ngettext(
            "One reading changes the answer: {names}.",
            "These readings change the answer: {names}.",
            len(result.sensitive),
        )
        names = [_named(rulebook, name) for name in result.sensitive]
        sentences.append(message.format(names=each_of(names, format)))
    elif not result.reason:
        sentences.append(
            _("No reading, taken alone, changes the answer.")
            if result.alternatives
            else _("Its rules have no disputed reading.")
        )
    if result.reason:
        sentences.append(_("Undecided: {reason}.").format(reason=result.reason))
    return " ".join(sentences[result.verdict == "undecided" :])


def _sets(result: Readings) -> Iterator[str]:
    """The paragraphs on the readings that would make the book unique. Their lines can be pasted as they are."""
    if result.verdict in ("unique", "undecided") or (result.complete and not result.alternatives):
        return
    for index, changes in enumerate(result.unique_under):
        opening = ngettext(
            "It has exactly one route with this line, in place of any for the same reading:",
            "It has exactly one route with these lines, in place of any for the same readings:",
            len(changes),
        )
        lines = [printable(f"reading: {name}={value}") for name, value in changes.items()]
        yield "\n".join([_("Or else with:") if index else opening, *lines])
    if result.complete and not result.unique_under:
        yield _("No choice of readings gives it exactly one route; try `couloir diagnose`.")
    elif not result.complete and result.unique_under:
        yield _("The search is not complete, so other choices may do as well.")
    elif not result.complete:
        message = _("The search for readings that give it exactly one route is not complete.")
        ruled_out = ngettext(
            "No single change is enough.", "No set of up to {count} changes is enough.", result.tried_up_to
        )
        yield f"{message} {ruled_out.format(count=result.tried_up_to)}" if result.tried_up_to else message


def _outcome(result: Readings, each: Alternative, rulebook: Rulebook) -> str:
    if each.flaws:
        outcome = _("the layout is no longer a book")
    elif each.verdict != result.verdict:
        outcome = clause(each.verdict)
    elif each.sensitive:
        outcome = _("the same verdict, but not the same route")
    else:
        outcome = _("the same answer") if each.sensitive is False else _("the same verdict; the routes may differ")
    message = _("{name}={other} in place of {value}: {outcome}.")
    other, value = (_named(rulebook, each.name, word) for word in (each.other, each.value))
    return message.format(name=_named(rulebook, each.name), other=other, value=value, outcome=outcome)


def _named(rulebook: Rulebook, *words: str) -> Phrase:
    """A reading, or one of its values, as a book spells it. The French also asks for its `label`."""
    label = printable(rulebook.wording(f"label(reading({','.join(map(term_of, words))}))")) or words[-1]
    return Phrase(lambda form: _("“{text}”").format(text=label) if form == "label" else words[-1])


def _details(each: Alternative) -> list[str]:
    decisive = [cell for cell in each.cells if cell.matters]
    lines = [each.meaning] if each.meaning and (each.cells or each.sensitive is not False) else []
    lines += [*each.flaws, *map(_change, decisive[:_MOST_LINES])]
    if more := [cell.cell for cell in decisive[_MOST_LINES:]]:
        lines.append(_("The route also hangs on {cells}.").format(cells=listed(more)))
    told = {cell.cell for cell in decisive}
    if moves := [f"{source} → {target}" for source, target in each.moves if target not in told]:
        lines.append(_("Moves that only one value allows: {moves}.").format(moves=listed(moves)))
    for late, message in (
        (False, _("The status also differs at {cells}.") if decisive else _("The status differs at {cells}.")),
        (True, _("In the course of a walk, the status comes to differ at {cells}.")),
    ):
        if cells := [cell.cell for cell in each.cells if not cell.matters and bool(cell.after) == late]:
            lines.append(message.format(cells=listed(cells)))
    return lines


def _change(cell: Difference) -> str:
    fields = {"cell": cell.cell, "status": status_word(cell.status), "other": status_word(cell.other_status)}
    if cell.after:
        message = _("{cell} is {other} instead of {status}, once the walker has reached {last}.")
        return message.format(last=cell.after[-1], **fields)
    return _("{cell} is {other} instead of {status}.").format(**fields)


def _focus(each: Alternative) -> list[Cell]:
    return [cell.cell for cell in each.cells if cell.matters] or [cell for move in each.moves for cell in move]


def _pictures(book: Book, result: Readings, color: bool) -> dict[Alternative, str]:
    disputed = [each for each in result.alternatives if _focus(each)]
    if not disputed:
        return {}
    game, pictures = Game(book), {}
    for each in disputed:
        marks = dict.fromkeys(each.lost_route or each.new_route, Sign.WALK) | dict.fromkeys(_focus(each), Sign.FOCUS)
        pages = list({cell.spread: cell.page for cell in _focus(each)}.values())[:_MOST_SPREADS]
        walk = _("the route that is lost") if each.lost_route else _("the new route")
        pictures[each] = drawn(game, game.opening, marks, pages, {Sign.WALK: walk, Sign.FOCUS: _("disputed")}, color)
    return pictures
