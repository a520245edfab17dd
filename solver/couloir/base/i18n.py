"""Messages in English or French.

The English text is the key. Translations are gettext catalogues under `locale/`, one for each area of the product,
read on first use. The language belongs to the current context, so one server can answer in both.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
CATALOGUES = Path(__file__).parent / "locale"

_SPACE_OF_A_MARK = re.compile(r"(?<=«) | (?=[:;?!»])")
_language: ContextVar[str] = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Give the messages made inside the block in this language."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def locale_language() -> str:
    """The language that the environment asks for, in gettext's order of variables; or else that of Windows."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return next((part[:2] for part in value.split(":") if part[:2] in LANGUAGES), "en")
    if sys.platform == "win32":
        from couloir.base.windows import display_language

        if (code := display_language().partition("_")[0]) in LANGUAGES:
            return code
    return "en"


@cache
def _catalogue(code: str) -> dict[str, tuple[str, ...]]:
    if code == "en":
        return {}
    import polib

    return {
        entry.msgid: tuple(map(_unbreakable, entry.msgstr_plural.values() or [entry.msgstr]))
        for path in sorted((CATALOGUES / code).glob("*.po"))
        for entry in polib.pofile(str(path)).translated_entries()
    }


def _unbreakable(text: str) -> str:
    """No line may break at the space that French sets before some marks. A catalogue can have a plain one there."""
    return _SPACE_OF_A_MARK.sub("\u00a0", text)


def _(message: str) -> str:
    return _catalogue(language()).get(message, (message,))[0]


def ngettext(singular: str, plural: str, count: float) -> str:
    if forms := _catalogue(language()).get(singular):
        return forms[-1] if count >= 2 else forms[0]
    return singular if count == 1 else plural


def decimal(amount: float) -> str:
    return str(round(amount, 4)).replace(".", "," if language() == "fr" else ".")


def N_(message: str) -> str:
    """Mark a message that is translated later, with `_`."""
    return message
