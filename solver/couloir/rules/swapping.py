"""A file of the user's own in place of a shipped rule's.

It need only say what the rule does: the words that the shipped file declares stay, so that every book reads as before.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.base.limits import run_limited
from couloir.base.words import fold, suggestion
from couloir.rules.control import ground, refuse_unknown_predicates
from couloir.rules.house import house_files
from couloir.rules.library import RuleFile, shipped
from couloir.rules.overflow import refuse_overflow
from couloir.rules.rulebook import VOCABULARY_MEGABYTES, VOCABULARY_SECONDS, Rulebook, load_rulebook
from couloir.rules.scope import with_private_names
from couloir.rules.syntax import PARTS, PRIME, base_rules, derived_and_read, signatures, statements_of, vet

_WORDS = {"kind", "name", "alias", "icon", "reading_default", "reading_alternative", "local_rule", "wording"}


class Swap(NamedTuple):
    original: RuleFile
    words: RuleFile  # the part of the original that stays
    own: tuple[RuleFile, ...]

    @property
    def undone(self) -> "Swap":
        """The shipped rule, loaded in the same way, so that the two differ in nothing else."""
        return self._replace(own=(self.original,))


def read_swaps(wanted: Iterable[tuple[str, Path]]) -> tuple[Swap, ...]:
    """Each rule goes by its number or its name. A file is vetted as a house rule is, and within the same limits."""
    return run_limited(partial(_read, list(wanted)), seconds=VOCABULARY_SECONDS, megabytes=VOCABULARY_MEGABYTES)


def _read(wanted: list[tuple[str, Path]]) -> tuple[Swap, ...]:
    swaps: dict[RuleFile, Swap] = {}
    for word, path in wanted:
        original = _shipped_rule(word)
        if original in swaps:
            raise InputError(_("the rule {word!r} is replaced twice").format(word=word[:40]))
        if not path.is_file() or path.suffix.lower() != ".lp":
            raise InputError(Problem(str(path), _("there is no such rule file, or its name does not end in .lp")))
        own = house_files((path.resolve().name,), path.resolve().parent)
        for file in own:
            vet(file)
        refuse_overflow(own)
        # Other rules may read what the original derives. The primes differ from those of a book's own files.
        public, _reads = derived_and_read(statements_of(original))
        private = with_private_names(own, public, PRIME * (2 + len(swaps)))
        swaps[original] = Swap(original, _words_of(original), private)
        alone = swapped(load_rulebook(), [swaps[original]._replace(own=own)])
        ground(alone.files, parts=PARTS)  # which reports unsafe variables
        refuse_unknown_predicates(alone.files, PARTS)
    return tuple(swaps.values())


def swapped(rulebook: Rulebook, swaps: Sequence[Swap]) -> Rulebook:
    """The rulebook must be one that has the shipped rules."""
    kept = {swap.original: swap.words for swap in swaps}
    house = (*rulebook.house, *(file for swap in swaps for file in swap.own))
    return replace(rulebook, shipped=tuple(kept.get(file, file) for file in rulebook.shipped), house=house)


def _shipped_rule(word: str) -> RuleFile:
    """04-wolf.lp is 4, wolf or 04-wolf; and loup, as the tile of that name is."""
    files: dict[str, RuleFile] = {}
    for file in shipped("rules"):
        stem = Path(file.name).stem
        number, _hyphen, name = stem.partition("-")
        files |= dict.fromkeys((name, str(int(number)), number, stem) if number.isdigit() else (stem,), file)
    for name, tile in load_rulebook().spellings.items():
        if tile in files and not tile.isdigit():
            files.setdefault(fold(name), files[tile])
    if fold(word) not in files:
        advice = suggestion(word, files) or _("; give its number, or the name of its file in encodings/rules")
        raise InputError(_("unknown rule {word!r}").format(word=word[:40]) + advice)
    return files[fold(word)]


def _words_of(file: RuleFile) -> RuleFile:
    declarations = (rule for rule in base_rules(file) if all(name in _WORDS for name, _arity in signatures(rule.head)))
    return file._replace(text="\n".join(map(str, declarations)))
