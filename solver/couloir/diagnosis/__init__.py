"""`diagnose`: saying what is wrong with a book, and finding the edits that make it sound.

An edit prints another tile on one cell. A change is some edits with one purpose, such as moving a tile, and a fix is a
list of changes after which `check` accepts the book. `diagnosis` runs these steps:

1. diagnosis/faults.py  places the faults along one path from the Entrance to the Exit
2. room_offers         finds the `room:` lines that would excuse leaks with no edit at all
3. fix_search          mends every fault, puts the whole book to `check`, and repeats until it is sound (tile_changes)
4. balance             says what each fix keeps and gives up

In step 3, `proposals` finds the best changes for one fault, on the pages round it (stretch):

- candidates           lists edits in batches, from the book's own tiles (stock) and what the rules say of them (habits)
- shortlist            drops the edits that plainly leave the fault as it is; optimist guesses who can win
- defects, trials      work out what each edit of a batch leaves wrong, and what it does to the puzzle
- ranking              orders those that help
- walling_off          mends an open area, where no one edit helps
- last_resort          gives plain ground and walls to the faults that the rounds leave

That has thousands of edited books, called variants, to play. So it plays them together, with a bit for each (masks):
`variants` evaluates the rules, `variant_boards` reads the opening boards, `variant_walks` follows the walks, and
`variant_graph` says who can win. Tests hold all that equal to `Game`. It only proposes, and `check` decides, so a fix
may be missed but is never wrong.

`tile_solver` lets clingo choose several tiles together, on an `open_book`.
"""
