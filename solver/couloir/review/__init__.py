"""`lint` and `readings`: reviewing a book that may well be legal.

`lint` says what is probably unmeant, in this order:

1. lint_rules     grounds the book with encodings/lint, which holds all that is known of particular tiles
2. known_walk     keeps one winning walk, since getting back onto it is the quickest proof that a walker can still win
3. tile_warnings  finds too many of a tile, cells that are almost safe, foes that can be bypassed and idle weapons
4. no_return      finds the moves after which a reader can no longer win, among the places that `straying` visits
5. no_choice      finds the spreads on which a reader has nothing to decide
6. fragile        if asked, finds the cells that would give a second route if they were safe (pockets)

`readings` says what hangs on a disputed rule. It grounds the book again with each other value, lists the cells whose
status changes (differences), and compares the routes unless the moves are plainly the same (move_signature).
"""
