"""Names that take their article from the sentence, as French needs.

A field is filled in the form that its sentence asks for. For "Épée", `{tile}` is the bare name, `{tile:le}` is
"l’Épée", `{tile:de}` is "de l’Épée", `{tile:à}` is "à l’Épée" and `{tile:pris/prise}` is "prise". A plural takes what
follows a bar, as in `{tile:est|sont}`. English sentences bring their own "the", and ask for no form.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from couloir.base.words import capitalised, fold

FORMS = ("le", "de", "à")

_CONTRACTED = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}
_SILENT_START = re.compile(r"[aeiouœæ]|h(?:ydr|omm|omon|erb|erm|uil|ipp|orl|um|yp|eli)")
_MASCULINE_IN_E = re.compile(r"(?:age|ege|isme|ome|aure|gre|stre|[bc]le|phe|ire|zombie|squelette|signe|monde)$")
_FEMININE = re.compile(r"(?:e|[st]ion|ison)$")


@dataclass(frozen=True)
class Noun:
    """`article` is "le", "la", "l’" or "les"; or "", for a proper name."""

    name: str
    article: str = ""
    is_feminine: bool = False

    @classmethod
    def of(cls, name: str, gender: str = "", article: str | None = None) -> Self:
        """`gender` is "m" or "f". What is not given follows from the rest, or else from the first word's spelling."""
        word = re.split(r"[\s-]", fold(name))[0]
        singular = word.removesuffix("s") if word.endswith("es") else word
        article = article and article.strip().lower().replace("'", "’")
        if gender or article in ("le", "la"):
            is_feminine = fold(gender).startswith("f") if gender else article == "la"
        else:
            is_feminine = bool(_FEMININE.search(singular) and not _MASCULINE_IN_E.search(singular))
        if article is None and singular != word:
            article = "les"
        elif article is None:
            article = "l’" if _SILENT_START.match(word) else "la" if is_feminine else "le"
        return cls(name, article, is_feminine)

    def __str__(self) -> str:
        return self.name

    def __format__(self, form: str) -> str:
        if "/" in form or "|" in form:
            of_its_number = form.split("|")[-1 if self.article == "les" else 0]
            return of_its_number.split("/")[-1 if self.is_feminine else 0]
        if form[:1].isupper():
            return capitalised(format(self, form.lower()))
        if form not in FORMS:
            return self.name
        before = self.article if form == "le" else f"{form} {self.article}".strip()
        if before == "de" and _SILENT_START.match(fold(self.name)):
            before = "d’"
        before = _CONTRACTED.get(before, before)
        return f"{before} {self.name}" if before and not before.endswith("’") else before + self.name


@dataclass(frozen=True)
class Phrase:
    """Words that are made anew for each form, such as a list in which every noun takes the preposition."""

    in_form: Callable[[str], str]

    def __str__(self) -> str:
        return self.in_form("")

    def __format__(self, form: str) -> str:
        return self.in_form(form)


_FIELD = re.compile(r"(?:(?<![\w’'-])([Ll]e|[Dd][eu]|[Aa]u|[Àà]) )?\{(\w+)(?::([^{}]*))?\}")
_FORM_OF = {"du": "de", "Du": "De", "au": "à", "Au": "À"}


def filled(sentence: str, fields: dict[str, object]) -> str:
    """A rule file's sentence. Its author just writes "le {tile}" or "de {tiles}", and the article is made to fit."""

    def fill(match: re.Match[str]) -> str:
        word, name, form = match.groups()
        if name not in fields:
            return match[0]
        value, before = fields[name], f"{word} " if word else ""
        if not isinstance(value, Noun | Phrase):
            return f"{before}{value}"
        return before + format(value, form) if form else format(value, _FORM_OF.get(word, word or ""))

    return _FIELD.sub(fill, sentence)
