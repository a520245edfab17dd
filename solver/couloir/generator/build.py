"""`generate`: attempts at a book, until one has all that `acceptance` asks.

An attempt that gives no book is followed by a less ambitious one. One whose book falls short is followed by one that
has more to work out, or less. If none is accepted, the best is returned, with what it lacks.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.game.game import Path
from couloir.generator.acceptance import Generation, correction, is_free_hand, judged
from couloir.generator.attempt import STAGES, Attempt, ShortOfCounter, announce
from couloir.generator.dice import Dice
from couloir.generator.drafts.mending import Unmendable
from couloir.generator.drafts.own_tiles import own_tiles
from couloir.generator.layout import Lattice
from couloir.generator.palette import Palette
from couloir.generator.request import PATCH, AttemptFailed, Request, blank_draft, is_blank, request_for
from couloir.generator.titles import titled

_FAILURES = 8  # attempts that may give no book, while there is none
_FAILURES_WHILE_ARMED = 4
_MOST_WHIM = 7
_BOOKS_WITH_A_FREE_HAND = 16
_BOOKS_FOR_A_LEVEL = 4  # otherwise, since it may be out of reach
_NEAR = 0.6  # a book that has less than this share of what its level asks is not tried again
_BOOKS_FOR_IDEAS = (2, 6)  # the least and the most, for the author's tiles and rules; a long draft gets the least
_RULES_IN_A_PATCH = 2.5  # house rules
_PATCHES_FOR_IDEAS = 60  # over all those books


def generate(
    *,
    pages: int | None = None,
    rows: int = 7,
    columns: int = 7,
    seed: int = 0,
    difficulty: str = "medium",
    rules: Iterable[str] | None = None,
    without: Iterable[str] = (),
    gradual: bool = False,
    draft: Book | None = None,
    after: Book | None = None,
) -> Book:
    """A book that is proved unique, with its route and its ideas as lines. The same request gives the same book.

    Give `pages` for a new book, or a `draft` whose "?" cells are to be filled. `difficulty` is "easy", "medium" or
    "hard". `rules` lists the rules to use besides the basic ones, `without` those to leave out, and `gradual` brings
    them in one by one. With `after`, the book is a chapter that `join` can put after that one, whose size and rules it
    takes. A request that cannot be met raises InputError. `generation` also tells what the book lacks.
    """
    if (draft is None) == (pages is None):
        raise InputError(_("give either a number of pages or a draft"))
    if draft is None:
        draft = titled(blank_draft(pages or 0, rows, columns, after), seed)
    return generation(
        draft, seed=seed, difficulty=difficulty, rules=rules, without=without, gradual=gradual, after=after
    ).book


def generation(
    draft: Book,
    *,
    seed: int = 0,
    difficulty: str = "medium",
    rules: Iterable[str] | None = None,
    without: Iterable[str] = (),
    gradual: bool = False,
    after: Book | None = None,
) -> Generation:
    """Fill a draft as `generate` does. The result has the book, its rating, and whatever it lacks."""
    return _Attempts(request_for(draft, difficulty, rules, without, gradual, after), seed).best()


class _Attempts:
    def __init__(self, request: Request, seed: int) -> None:
        self._request, self._grid = request, Lattice.of(request.draft)
        # The chapters of a volume differ, even if they come from one seed.
        self._seed = f"{seed} after {request.seam.before.last_page}" if request.seam else str(seed)
        self._own = own_tiles(request, self._grid, Palette(request.for_own_tiles()))
        self._woven = [tile for tile in self._own if tile.has_room]
        self._number = 0  # of the attempt
        self._landmarks = True

    def best(self) -> Generation:
        made = [self._first()]
        is_free = is_free_hand(self._request)
        patches = self._grid.strip.size / PATCH
        for_ideas = min(max(_BOOKS_FOR_IDEAS[0], int(_PATCHES_FOR_IDEAS / patches)), _BOOKS_FOR_IDEAS[1])
        for count in range(1, _BOOKS_WITH_A_FREE_HAND):
            best = min(made, key=self._faults)
            is_near = best.misses and all(miss.found >= _NEAR * miss.wanted for miss in best.misses[:1])
            most = for_ideas if self._faults(best)[0] else min(for_ideas, _BOOKS_FOR_A_LEVEL) if is_near else 0
            if count >= most and not (is_free and (best.misses or best.hinging_readings)):
                break
            self._request = replace(self._request, difficulty=self._request.difficulty.scaled(correction(made[-1])))
            with suppress(AttemptFailed):
                made.append(self._judged(*self._attempt(woven=True, armed=is_free).run()))
        best = min(made, key=self._faults)
        if is_free and best.misses:
            message = _("no book of this size came up to the level {level}; try another seed, or another size")
            raise InputError(message.format(level=best.difficulty))
        return best

    def _faults(self, made: Generation) -> tuple[int, int, float]:
        """What another attempt might mend, the gravest first."""
        woven = {self._grid.strip.cell(tile.cell) for tile in self._woven}
        rules = [name for name in made.idle_rules if self._request.lessons.know(self._request.rules[name])]
        if sum(rule.house for rule in self._request.rules.values()) > _RULES_IN_A_PATCH * self._grid.strip.size / PATCH:
            rules = []  # there is no room for them all
        distance = sum(abs(miss.found - miss.wanted) for miss in made.misses if miss.kind == "level")
        ideas = len(woven.intersection(made.idle_tiles)) + len(made.lost_traps) + len(rules)
        return ideas + len(made.hinging_readings), len(made.misses), distance

    def _attempt(self, *, woven: bool, armed: bool = False) -> Attempt:
        self._number += 1
        dice = Dice(f"{self._seed} {self._number}")
        whim = min(2 * self._number - 1, _MOST_WHIM)
        return Attempt(self._request, self._grid, dice, self._woven, whim if woven else 0, self._landmarks, armed)

    def _judged(self, book: Book, path: Path, used: set[str]) -> Generation:
        announce(STAGES, _("rating the book"))
        return judged(book, path, self._request, self._grid, self._own, used)

    def _first(self) -> Generation:
        """Some book. The author's tiles are left out of the plan if that fails, and at last the landmarks too."""
        request, draft = self._request, self._request.draft
        left, reason = _FAILURES, ""
        while left > 0:
            woven = bool(self._woven) and self._number < 2
            self._landmarks &= left > 1 or bool(request.demanded)
            armed = self._number < _FAILURES_WHILE_ARMED and not draft.route and not self._own and not draft.settings
            attempt = self._attempt(woven=woven, armed=armed)
            try:
                return self._judged(*attempt.run())
            except AttemptFailed as failure:
                reason, left = str(failure) or reason, left - (0 if woven else failure.cost)
                if isinstance(failure, ShortOfCounter) and not woven:
                    left = min(left, 2) if self._landmarks else 0
                self._landmarks &= is_blank(draft) or bool(request.demanded)
                if isinstance(failure, Unmendable) and not woven and draft.route and None not in draft.route:
                    break  # another attempt would have the same route
        raise InputError(Problem(draft.origin.name, reason))
