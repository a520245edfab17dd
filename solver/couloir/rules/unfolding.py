"""The shipped rules, rewritten so that a long book is ground with half the atoms.

Many rules only rename what is known, once for every cell: `guise` is the tile, `page` is a division, and four cells
touch each one. Such a rule can be *unfolded*: it is dropped, and each rule that reads its head gets a copy with the
body in that place. The atoms are then worked out only where they are read.

This is exact, for every set of fluents and however far an effect carries. In a stratified program an atom holds just
when one of its bodies does, so putting those bodies in place of a positive reading changes no other atom. It needs
every reader to be in view. So a predicate is left alone if any other text, such as a house rule, so much as names it.

The plain steps and safe/1 are unfolded too, and the engine is their last reader: see `Program.steps` and game/atoms.py.

What is left of the grounder's time goes on looking up atoms, and three more rewritings spare some of that. Each is an
equivalence, and is explained where it is made: `_pruned`, `_with_one_negation` and `_with_fewer_tiles_read`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

from couloir.rules.control import base_part
from couloir.rules.facts import Strip
from couloir.rules.library import ENCODINGS, RuleFile

# Each predicate, with how many of its first rules are unfolded. One comes before those that its rules read.
_UNFOLDED = {
    "on_ray": 2,
    "in_ring_of_number": 1,
    "is_trap": 1,
    "foolable": 1,
    "touches": 2,
    "safe": 1,
    "spread": 1,
    "page": 1,
    "place": 1,
    "guise": 1,
    "standing": 1,
    "unpetrified": 1,
    "uncrushed": 1,
    "present": 2,
}
_STEP_WORDS = frozenset({"move", "touches", "parted", "apart", "fenced"})
_STAGES = ("creature(", "living(")
_LABELS = ("name", "alias", "icon", "reminder", "wording")  # which no shipped rule of the game reads
_HOOKS = frozenset({"overruled", "parted"})  # read by the shipped rules, and derived by house rules alone

_WORD = re.compile(r"\b[a-z]\w*")
_SENTENCE = re.compile(r'\n\w+\(.*"\)\.')  # a fact that ends in a string, and so may hold any punctuation
_COMMENT = re.compile(r"%.*")
_VARIABLE = re.compile(r"\b[A-Z]\w*")
_SIZE = re.compile(r"\b(size|pages)\((\w+), (\w+)\)")
_READING = re.compile(r" reading\(([a-z]\w*), \(?([a-z][\w; ]*)\)")
_NEGATIONS = re.compile(r"(?:, not (?:\w+\(Cell(?:, _)?\)|holds\(removed\(Cell\)\))){2,}")
_ANY_TILE = re.compile(r", tile\((\w+), (Kind_\d+)\)")  # not first in its body, so the cell is known
_FIRST_OF_A_KIND = re.compile(r":- (tile|creature|living)\((\w+), ([a-z]\w*)\)")


def unfolded(
    shipped: tuple[RuleFile, ...], other_text: str, strip: Strip, readings: Mapping[str, str]
) -> tuple[RuleFile, bool]:
    """One file to ground in place of `shipped`, with `other_text`; and whether it leaves out the plain steps.

    It is for a book with a tile on every cell. `readings` has the value of each, as terms.
    """
    named = frozenset(_WORD.findall(other_text))
    text, without_steps = _rewritten(shipped, named, frozenset(readings.items()))
    last_page = strip.first_page + strip.size // strip.area - 1
    text = text.replace("$size1", str(strip.rows)).replace("$size2", str(strip.columns))
    text = text.replace("$pages1", str(strip.first_page)).replace("$pages2", str(last_page))
    return RuleFile("unfolded rules", text.replace("$cells", str(strip.size)), ENCODINGS), without_steps


@lru_cache(maxsize=8)
def _rewritten(
    shipped: tuple[RuleFile, ...], named: frozenset[str], readings: frozenset[tuple[str, str]]
) -> tuple[str, bool]:
    whole = "\n".join([*(base_part(file.text) for file in shipped), ""])
    text = " ".join(_COMMENT.sub("", _SENTENCE.sub("", whole)).split())
    rules = [rule for rule in text.removesuffix(".").split(". ") if not rule.startswith("#defined")]
    if named.isdisjoint(_LABELS):
        rules, sentences = [rule for rule in rules if _head(rule) not in _LABELS], ""
    else:
        sentences = "".join(_SENTENCE.findall(whole))
    rules = _pruned(rules, named, readings)
    fresh, without_steps = count(), _STEP_WORDS.isdisjoint(named)
    if without_steps:
        (step,) = (rule for rule in rules if rule.startswith("move(From, To, step)"))
        rules = _unfold([rule for rule in rules if rule != step], "move", [step], fresh)
    for predicate, how_many in _UNFOLDED.items():
        if predicate not in named:
            start = f"{predicate}("
            dropped = [rule for rule in rules if rule.startswith(start)][:how_many]
            rules = _unfold([rule for rule in rules if rule not in dropped], predicate, dropped, fresh)
            if predicate == "touches" and without_steps and any(rule.startswith(start) for rule in rules):
                rules.append(step)  # what is left of touches/2 is the folded edges, and the steps over those are ground
    return ".\n".join([*map(_with_fewer_tiles_read, _with_one_negation(rules)), sentences]), without_steps


def _head(rule: str) -> str:
    return rule.partition("(")[0].partition(" ")[0]


def _pruned(rules: list[str], named: frozenset[str], readings: frozenset[tuple[str, str]]) -> list[str]:
    """Without the rules that can never apply, and without `not` of what can never hold.

    A reading has only the value that the book gives it. A predicate that loses its last rule is false, unless some
    other text names it, and so no rule that needs it applies either.
    """
    are_settled = not any("reading" in word for word in named)

    def applies(rule: str) -> bool:
        asked = _READING.search(rule) if are_settled else None
        return not asked or any((asked[1], value) in readings for value in asked[2].split("; "))

    doubtful, rules = {*map(_head, rules), *_HOOKS}, list(filter(applies, rules))
    while false := doubtful.difference(map(_head, rules), named):
        doubtful -= false
        atom = rf"(?:{'|'.join(sorted(false))})\b"
        negation, need = re.compile(rf", not {atom}\((?:[^()]|\([^()]*\))*\)"), re.compile(rf"[-,] {atom}")
        rules = [negation.sub("", rule) for rule in rules if not need.search(rule.partition("{")[0])]
    return rules


def _with_one_negation(rules: list[str]) -> list[str]:
    """`not a(Cell), not b(Cell)` becomes `not c(Cell)`, for a new predicate c that holds just where a or b does.

    It pays where they are rare, as whatever befalls a creature is.
    """
    added: list[str] = []

    def merged(found: re.Match[str]) -> str:
        head = f"unfolded'{len(added)}(Cell)"
        added.extend(f"{head} :- {atom}" for atom in found[0].split(", not ")[1:])
        return f", not {head}"

    return [*(_NEGATIONS.sub(merged, rule) if rule.startswith(_STAGES) else rule for rule in rules), *added]


def _with_fewer_tiles_read(rule: str) -> str:
    """To have some tile is to lie on the strip, which is put as a division: given two bounds, clingo would count
    from one to the other. For `tile(Cell, wall)` it reads every tile, but with the kind in a variable it has an index.
    """
    for read in _ANY_TILE.finditer(rule):
        if _VARIABLE.findall(rule).count(read[2]) == 1:
            rule = rule.replace(read[0], f", ({read[1]} + $cells) / $cells = 1")
    return _FIRST_OF_A_KIND.sub(r":- Sort = \3, \1(\2, Sort)", rule)


def _with_sizes(rule: str) -> str:
    """The rule with slots for the book's sizes. Given numbers, clingo can solve `Other = Cell - Rows` for any cell."""
    slots = {found[1 + nth]: f"${found[1]}{nth}" for found in _SIZE.finditer(rule) for nth in (1, 2)}
    rule = _VARIABLE.sub(lambda variable: slots.get(variable[0], variable[0]), _SIZE.sub("#true", rule))
    return rule.replace("#true, ", "")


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
            pairs = list(zip(terms, arguments.split(", "), strict=True))
            if not any(term != argument and term.islower() and argument.islower() for term, argument in pairs):
                yield from copies(done + _instance(pairs, body.strip(), next(fresh)), rest)

    return [copy for rule in rules for copy in (copies("", rule) if f" {start}" in rule else (rule,))]


def _instance(pairs: list[tuple[str, str]], body: str, number: int) -> str:
    """The body of a rule, given each term of its head with the argument for it. Its own variables are new."""
    given = [(term, argument) for term, argument in pairs if argument != "_"]
    names = {term: argument for term, argument in given if _VARIABLE.fullmatch(term)}

    def renamed(text: str) -> str:
        return _VARIABLE.sub(lambda variable: names.get(variable[0]) or f"{variable[0]}_{number}", text)

    equations = [f"{argument} = {renamed(term)}" for term, argument in given if names.get(term) != argument]
    return ", ".join([renamed(body), *equations])
