"""The shipped rules, rewritten so that a long book is ground with half the atoms.

Many rules only rename what is known, once for every cell: `guise` is the tile, `page` is a division, and four cells
touch each one. Such a rule can be *unfolded*: it is dropped, and each rule that reads its head gets a copy with the
body in that place. The atoms are then worked out only where they are read.

This is exact, for every set of fluents and however far an effect carries. In a stratified program an atom holds just
when one of its bodies does, so putting those bodies in place of a positive reading changes no other atom. It needs
every reader to be in view. So a predicate is left alone if any other text, such as a house rule, so much as names it.

The plain steps are unfolded too, and the engine is their last reader: see `Program.steps` and game/atoms.py.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from couloir.asp.control import base_part
from couloir.asp.facts import Strip
from couloir.asp.library import ENCODINGS, RuleFile

# Each predicate, with how many of its first rules are unfolded. One comes before those that its rules read.
_UNFOLDED = {
    "on_ray": 2,
    "in_ring_of_number": 1,
    "is_trap": 1,
    "touches": 2,
    "spread": 1,
    "page": 1,
    "place": 1,
    "guise": 1,
    "standing": 1,
    "unpetrified": 1,
    "uncrushed": 1,
    "present": 1,
}
_STEP = "move(From, To, step) :- safe(To), touches(To, From), not fenced(From, To)"
_STEP_WORDS = ("move", "touches", "parted", "apart", "fenced")
# Predicates that are read under `not` for the sake of house rules alone, each with the words that can derive it.
_HOOKS = {"overruled": ("overruled",), "apart": ("apart", "parted")}
_WORDS = re.compile(rf"\b(?:{'|'.join((*_UNFOLDED, *_STEP_WORDS, *_HOOKS))})\b")

_SENTENCE = re.compile(r'\n\w+\(.*"\)\.')  # a fact that ends in a string, and so may hold any punctuation
_COMMENT = re.compile(r"%.*")
_FULL_STOP = re.compile(r"\.\s+")
_VARIABLE = re.compile(r"\b[A-Z]\w*")
_SIZE = re.compile(r"\b(size|pages)\((\w+), (\w+)\)")


def unfolded(shipped: tuple[RuleFile, ...], other_text: str, strip: Strip) -> tuple[RuleFile, bool]:
    """One file to ground in place of `shipped`, with `other_text`; and whether it leaves out the plain steps."""
    text, sentences, without_steps = _rewritten(shipped, frozenset(_WORDS.findall(other_text)))
    last_page = strip.first_page + strip.size // strip.area - 1
    text = text.replace("$size1", str(strip.rows)).replace("$size2", str(strip.columns))
    text = text.replace("$pages1", str(strip.first_page)).replace("$pages2", str(last_page))
    return RuleFile("unfolded rules", text + (sentences if other_text else ""), ENCODINGS), without_steps


@lru_cache(maxsize=8)
def _rewritten(shipped: tuple[RuleFile, ...], named: frozenset[str]) -> tuple[str, str, bool]:
    """The rules; the names and sentences, which no shipped rule of the game reads; and whether steps are left out."""
    whole = "\n".join([*(base_part(file.text) for file in shipped), ""])
    text = _COMMENT.sub("", _SENTENCE.sub("", whole))
    without_steps = named.isdisjoint(_STEP_WORDS)
    for hook, words in _HOOKS.items():
        if named.isdisjoint(words):
            text = re.sub(rf", not {hook}\([^()]*\)", "", text)
    rules, fresh = _FULL_STOP.split(text.lstrip())[:-1], count()
    if without_steps:
        rules.remove(_STEP)
        rules = _unfold(rules, "move", [_STEP], fresh)
    for predicate, how_many in _UNFOLDED.items():
        if predicate not in named:
            start = f"{predicate}("
            dropped = [rule for rule in rules if rule.startswith(start)][:how_many]
            rules = _unfold([rule for rule in rules if rule not in dropped], predicate, dropped, fresh)
    if without_steps:
        # What is left of touches/2 is the folded edges, and the steps over those are still ground.
        rules += [_STEP, "#show safe/1"]
    return ".\n".join([*rules, ""]), "".join(_SENTENCE.findall(whole)), without_steps


def _with_sizes(rule: str) -> str:
    """The rule with slots for the book's sizes. Given numbers, clingo can solve `Other = Cell - Rows` for any cell."""
    slots = {found[1 + nth]: f"${found[1]}{nth}" for found in _SIZE.finditer(rule) for nth in (1, 2)}
    return _VARIABLE.sub(lambda variable: slots.get(variable[0], variable[0]), _SIZE.sub("#true", rule))


def _unfold(rules: list[str], predicate: str, dropped: list[str], fresh: Iterator[int]) -> list[str]:
    """`rules` with the `dropped` ones put in place of each reading of the predicate."""
    start = f"{predicate}("
    still_derived = any(rule.startswith(start) for rule in rules)
    definitions = []
    for rule in dropped:
        head, _if, body = _with_sizes(rule).partition(":-")
        definitions += [(terms.split(", "), body) for terms in head.strip()[len(predicate) + 1 : -1].split("; ")]

    def copies(done: str, rest: str) -> Iterator[str]:
        before, found, after = rest.partition(f" {start}")
        if not found:
            yield done + rest
            return
        done += f"{before} "
        arguments, _bracket, rest = after.partition(")")
        if done.endswith("not ") or " : " in done or "(" in arguments:
            raise AssertionError(f"{predicate} can be unfolded only where it is read plainly, and not after {done}")
        if still_derived:
            yield from copies(f"{done}{start}{arguments})", rest)
        for terms, body in definitions:
            yield from copies(done + _instance(terms, body, arguments.split(", "), next(fresh)), rest)

    return [copy for rule in rules for copy in (copies("", rule) if f" {start}" in rule else (rule,))]


def _instance(terms: list[str], body: str, arguments: list[str], number: int) -> str:
    """The body of a rule whose head has these terms, for an atom with these arguments. Its own variables are new."""
    given = [(term, argument) for term, argument in zip(terms, arguments, strict=True) if argument != "_"]
    names = {term: argument for term, argument in given if _VARIABLE.fullmatch(term)}

    def renamed(text: str) -> str:
        return _VARIABLE.sub(lambda variable: names.get(variable[0]) or f"{variable[0]}_{number}", text)

    equations = [f"{argument} = {renamed(term)}" for term, argument in given if names.get(term) != argument]
    return ", ".join([renamed(body), *equations])
