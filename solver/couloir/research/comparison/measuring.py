"""What a worker does for a comparison: one measured run, or a first look at a book."""

import sys
import time
from dataclasses import replace

from couloir.base.book import Book
from couloir.base.errors import InputError, LimitReached, Problem
from couloir.base.i18n import _
from couloir.base.processes import cap_processor_time
from couloir.game.game import Game
from couloir.game.grounding import Grounding
from couloir.research.comparison.entrants import AUTOMATIC, Entrant
from couloir.research.comparison.results import SHIPPED_RULES, Run
from couloir.rules.control import ground
from couloir.rules.facts import book_facts, replaces_book_rules
from couloir.rules.on_demand import on_demand
from couloir.rules.rulebook import rulebook_of
from couloir.rules.swapping import swapped
from couloir.solve.decision import Verdict, decide
from couloir.solve.encoders import encoder, is_whole_game
from couloir.solve.search.finder import Finder
from couloir.solve.solvers.backends import processor_seconds
from couloir.solve.solvers.exchange import Effort, WrongAnswer
from couloir.solve.whole_game import decide_whole


def ground_size(book: Book, entrant: Entrant) -> int:
    """The number of ground rules, as clingo counts them. A book that the entrant cannot play is bad input."""
    game = _game(book, entrant)
    if problems := game.grounding.faults_of_ends():
        raise InputError(*problems)
    control = ground(on_demand(game.rulebook, "").files, book_facts(book, game.rulebook))
    control.solve()
    return int(control.statistics["problem"]["lp"]["rules"])


def _game(book: Book, entrant: Entrant) -> Game:
    """What only a user's rule calls a flaw does not stop the comparison."""
    rulebook = rulebook_of(book)
    if entrant.swaps and replaces_book_rules(rulebook):
        raise InputError(
            Problem(book.origin.name, _("this book does not use the shipped rules, so none can be replaced"))
        )
    return Game(Grounding(book, rulebook=swapped(rulebook, entrant.swaps)), lenient=entrant.rules != SHIPPED_RULES)


def measured(run: Run, book: Book, entrant: Entrant, strict: bool, cpu_limit: float | None) -> Run:
    """In the worker. Neither loading the libraries nor auditing a user's answers is part of the time."""
    import gc

    import pysat.solvers  # noqa: F401

    gc.set_threshold(1_000_000)  # as for `couloir check`
    encoding, solvers = entrant.encoding, replace(entrant.solvers, seed=run.seed)
    is_whole = is_whole_game(encoding)
    if not is_whole:
        encoder(encoding, solvers)
    efforts: tuple[Effort, ...] = ()
    if cpu_limit:
        # The cap counts in ticks, and may fire early on a busy machine. An audit asks about as much again.
        cap_processor_time(1.5 * cpu_limit * (2 if entrant.is_audited else 1))
    started, before = time.perf_counter(), processor_seconds()
    try:
        game = _game(book, entrant)
        run = replace(run, ground_seconds=round(processor_seconds() - before, 4))
        if is_whole:
            decision = decide_whole(game, strict=strict, encoding=str(encoding), solvers=solvers)
        else:
            finder = Finder.of_wins(game, strict=strict)
            decision = decide(finder, encoding=encoding, solvers=solvers, insist=entrant.name != AUTOMATIC)
        run, efforts = replace(run, verdict=decision.verdict, queries=len(decision.efforts)), decision.efforts
    except WrongAnswer as fault:
        # The whole game asks several kinds of question, so one answer does not stand for a verdict.
        claim: Verdict = "several" if fault.said_yes else "unique"
        if is_whole or fault.said_yes is None:
            claim = "undecided"
        run = replace(run, verdict=claim, wrong=True, reason=str(fault))
    except LimitReached as limit:
        run = replace(run, reason=str(limit))
    audits = sum(effort.audit_seconds for effort in efforts)
    seconds, used = time.perf_counter() - started - audits, processor_seconds() - before - audits
    run = replace(run, seconds=round(seconds, 4), cpu_seconds=round(used, 4), peak_megabytes=_peak())
    if cpu_limit and used > cpu_limit and run.solved:
        return replace(run, verdict="undecided", reason=_("the limit on processor time ran out"))
    if not efforts:
        return run
    largest = max(efforts, key=lambda effort: effort.clauses)
    counted = [effort.conflicts for effort in efforts if effort.conflicts is not None]
    return replace(
        run,
        build_seconds=round(sum(effort.build_seconds for effort in efforts), 5),
        solve_seconds=round(sum(effort.solve_seconds for effort in efforts), 5),
        variables=largest.variables,
        clauses=largest.clauses,
        conflicts=sum(counted) if counted else None,
    )


def _peak() -> float | None:
    """The most memory that this process or a SAT program has held, in MB. macOS counts bytes, and Linux kilobytes."""
    if sys.platform == "win32":
        return None
    import resource

    most = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return round(most / 2 ** (20 if sys.platform == "darwin" else 10), 1)
