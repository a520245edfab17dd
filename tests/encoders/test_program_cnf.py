"""The CNF of a ground program has the program's answer sets as its models."""

from random import Random

import clingo
import pytest
from pysat.solvers import Solver

from couloir.base.errors import LimitReached
from couloir.rules.control import ground
from couloir.solve.solvers import program_cnf
from couloir.solve.solvers.program_cnf import ProgramCnf


def cnf_of(text, folder):
    ground([], text, output=folder / "program.aspif")
    return ProgramCnf((folder / "program.aspif").read_bytes().splitlines())


def models(cnf):
    mentions = [[literal, -literal] for literal in cnf.shown.values()]  # an input may be in no clause
    with Solver(name="glucose4", bootstrap_with=cnf.clauses + mentions) as solver:
        found = [set(model) for model in solver.enum_models()]
    return {frozenset(text for text, literal in cnf.shown.items() if literal in model) for model in found}


def answer_sets(text):
    control = clingo.Control(["--models=0", "--warn=none"])
    control.add(text)
    control.ground()
    with control.solve(yield_=True) as answers:
        return {frozenset(map(str, answer.symbols(shown=True))) for answer in answers}


def random_program(rng, widest):
    """Two strata above some choices. `widest` is how many atoms of its own stratum a rule may read."""
    below, rules = ["a", "b", "c", "d"], ["{ a; b; c; d }."]
    for stratum in "pq":
        atoms = [f"{stratum}{index}" for index in range(6)]
        for _ in range(14):
            body = rng.choices(atoms, k=rng.choice([0, 1, 1, widest, widest]))
            body += [rng.choice(["", "not "]) + atom for atom in rng.choices(below, k=rng.randint(1, 2))]
            if widest > 1 and rng.random() < 0.3:
                elements = "; ".join(f"{rng.randint(1, 3)},{index} : {each}" for index, each in enumerate(body))
                body = [f"#sum {{ {elements} }} >= {rng.randint(2, 4)}"]
            head = rng.choice(atoms)
            rules.append(f"{f'{{ {head} }}' if rng.random() < 0.07 else head} :- {', '.join(body)}.")
        below += atoms
    return "\n".join([*rules, ":- {}, not {}.".format(*rng.sample(below, 2))])


@pytest.mark.parametrize("widest", [1, 2])
def test_random_programs_with_loops_and_sums_keep_their_answer_sets(tmp_path, widest):
    for seed in range(40):
        text = random_program(Random(seed), widest)
        assert models(cnf_of(text, tmp_path)) == answer_sets(text), text


def test_a_loop_does_not_support_itself(tmp_path):
    assert models(cnf_of("{ in }. p :- in. p :- q. q :- p. :- in. :- not q.", tmp_path)) == set()


def test_a_formula_that_is_too_large_is_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(program_cnf, "MOST_GATES", 50)
    with pytest.raises(LimitReached, match="50 gates"):
        cnf_of("{ p(1..20) }. :- #sum { X : p(X) } > 100.", tmp_path)
