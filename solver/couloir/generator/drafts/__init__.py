"""Filling just those blanks of a draft that it needs in order to have one route. The rest are left to later stages.

`by_guessing` goes first: it lists the draft's `defects`, and tries `guesses` for each. If defects are left, `by_solver`
has clingo choose the tiles of several blanks together (`diagnosis.tile_solver`).
"""
