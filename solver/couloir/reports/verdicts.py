"""Verdicts in words. A clause has no capital or full stop, so that it can follow a label or stand in a sentence."""

from collections.abc import Sequence

from couloir.base.book import Walk
from couloir.base.i18n import _, ngettext


def clause(verdict: str, routes: Sequence[Walk] = ()) -> str:
    """What a verdict says of the book. The length of a unique route is told if `routes` has it."""
    if verdict == "unique" and routes:
        moves = len(routes[0]) - 1
        return ngettext(
            "the book has exactly one route, of {count} move", "the book has exactly one route, of {count} moves", moves
        ).format(count=moves)
    clauses = {
        "unique": _("the book has exactly one route"),
        "several": _("the book has more than one route"),
        "none": _("no walk reaches the Exit"),
    }
    return clauses.get(verdict, verdict)


def labelled(verdict: str, text: str) -> str:
    """The verdict's own word, then a clause or the reason why there is none."""
    words = {"unique": _("unique"), "several": _("several"), "none": _("none"), "undecided": _("undecided")}
    words["unfinished"] = _("unfinished")
    return _("{verdict}: {text}.").format(verdict=words[verdict], text=text)


def status_word(status: str | None) -> str:
    return {"safe": _("safe"), "deadly": _("deadly"), "blocked": _("blocked"), None: _("nothing")}[status]


def on_intended(intended: str | None) -> list[str]:
    """The sentence on the author's `route:` line, if there is one."""
    sentences = {
        "confirmed": _("Your route is confirmed."),
        "one-of-several": _("Your route is one of them."),
        "detour": _("Your route wins, but by a detour."),
        "illegal": _("Your route is illegal."),
        "unfinished": _("Your route is unfinished: it stops short of the Exit."),
    }
    return [sentences[intended]] if intended else []
