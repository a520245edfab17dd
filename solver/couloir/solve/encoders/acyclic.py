"""A guessed tree, kept free of cycles by #edge. The encoding, and why it is sound, is reachability/acyclic.lp."""

from couloir.solve.encoders.answer_sets import files_named, solve
from couloir.solve.encoders.query import Query, Reply


def ask(query: Query) -> Reply:
    return solve(query, files_named("acyclic"))
