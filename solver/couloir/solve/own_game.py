"""The whole game as a user states it: a program that takes a book's facts, and whose route/1 atoms let a walk win.

It is run as in clingo's incremental mode, of which an ordinary program uses only step 0. Its word is not taken: the
walk is looked for among the passages that it gives, and whole_game.py audits the verdict.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

import clingo
from clingo import ast

from couloir.game.game import Game, Path
from couloir.rules.control import ground
from couloir.rules.library import RuleFile
from couloir.rules.rewriting import NOWHERE, atom, literal
from couloir.rules.syntax import signature_of, statements_of
from couloir.solve.encoders.answer_sets import files_named
from couloir.solve.search.finder import Finder
from couloir.solve.search.prices import keeping
from couloir.solve.solvers.answers import passage_term, shown_atoms, solve_once
from couloir.solve.solvers.backends import Solvers, processor_seconds
from couloir.solve.solvers.exchange import Effort
from couloir.solve.unrolling.asking import Answer, WholeGame
from couloir.solve.unrolling.program import game_file


class OwnGame(WholeGame):
    def __init__(self, own: Sequence[RuleFile], game: Game, *, strict: bool, solvers: Solvers) -> None:
        super().__init__(game, strict=strict, solvers=solvers)
        started = processor_seconds()
        statements = [statement for file in own for statement in statements_of(file)]
        self._own = [*own, own[0]._replace(text="\n".join(map(str, _shown_routes(statements))))]
        has_steps = any(each.ast_type == ast.ASTType.Program and each.parameters for each in statements)
        self._horizon = _horizon(game, self.facts) if has_steps else 1
        self._unmeasured = processor_seconds() - started

    @cached_property
    def files(self) -> list[RuleFile]:
        """A book's facts come with its author's own rule files, as `convert` writes them."""
        house = [file for file in self.game.rulebook.house if not file.is_shipped]
        return [*self._own, *house, *files_named("own-game")]

    def solve(self, facts: str) -> tuple[Answer, Effort]:
        """The answer is "no" after the last step. Without a limit on the steps, only a limit on time ends the run."""
        started, efforts = processor_seconds(), []
        facts = self.solvers.shuffled_lines(facts)
        control = ground(self.files, facts, parts=(), options=self.solvers.clingo_arguments)
        imax = control.get_const("imax")
        steps = self._horizon if imax is None else max(1, imax.number)
        for step in range(steps) if steps else count():
            now = [clingo.Number(step)]
            control.ground([("step", now) if step else ("base", []), ("check", now)])
            control.assign_external(clingo.Function("query", now), True)
            answer, effort = solve_once(control, shown_atoms)
            efforts.append(effort)
            if answer is not None:
                break
            control.release_external(clingo.Function("query", now))
        solving = sum(effort.solve_seconds for effort in efforts)
        total = replace(
            efforts[-1],
            build_seconds=processor_seconds() - started - solving,
            solve_seconds=solving,
            conflicts=sum(effort.conflicts or 0 for effort in efforts),
            audit_seconds=self._unmeasured,
        )
        self._unmeasured = 0.0
        return answer, total

    def walk(self, answer: list[clingo.Symbol], is_open: Callable[[int], bool]) -> Path | None:
        started = processor_seconds()
        route = {str(shown.arguments[0]) for shown in answer if shown.match("route", 1)}
        given = {each for each in self.passages if is_open(each) and passage_term(self.game, each) in route}
        path = self._finder.find(keeping(given))
        self.audited_since(started)
        return path

    @cached_property
    def _finder(self) -> Finder:
        return Finder.of_wins(self.game, strict=self.strict)


def _shown_routes(statements: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """No two steps may derive one atom, so a route may be shown as terms. The question needs it as atoms:

    before    #program step(t).  #show route(Passage) : drawn(Passage, t).
    added     #program step(t).  shown_route(Passage, step(t)) :- drawn(Passage, t).
    """
    for statement in statements:
        if statement.ast_type == ast.ASTType.Program:
            parameters = [ast.Function(NOWHERE, each.name, [], False) for each in statement.parameters]
            part = ast.Function(NOWHERE, statement.name, parameters, False)
            yield statement
        elif statement.ast_type == ast.ASTType.ShowTerm and signature_of(statement.term) == ("route", 1):
            (passage,) = statement.term.arguments
            yield ast.Rule(NOWHERE, literal(atom("shown_route", [passage, part])), statement.body)


def _horizon(game: Game, facts: str) -> int | None:
    """Steps enough for one move each: a shortest walk enters no cell twice between two events (see bound.lp)."""
    control = ground([game_file(game.rulebook)], facts + "#const events = 0. [override]")
    cells = sum(1 for _cell in control.symbolic_atoms.by_signature("in_reach", 1))
    bounds = control.symbolic_atoms.by_signature("bound", 1)
    return next((cells * (bound.symbol.arguments[0].number + 1) + 1 for bound in bounds), None)
