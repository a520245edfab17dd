"""`diagnose`: saying what is wrong with a book, and finding the edits that make it sound.

An edit prints another tile on one cell. A change is some edits with one purpose, such as moving a tile, and a fix is a
list of changes after which `check` accepts the book. `diagnosis` runs these steps:

1. faults       places the faults along one path (intent, leaks), as far as the work goes (unfinished)
2. room_offers  finds the `room:` lines that would excuse leaks with no edit at all
3. rounds       gives each fault the single edit or move that best keeps the puzzle
4. plain_edits  lets clingo choose empty cells and Walls: the fewest, with a proof; or some, for what the rounds leave
5. concessions  lets the route give way, or drops a false line
6. fix_search   gives out the fixes in the order of `ranking`, each with its `balance`

Steps 3 and 4 both play an `open_book`, which is the game with some tiles left open:

- The rounds list `candidates` from the book's own tiles (stock, habits), and play thousands at once, with a bit for
  each (masks). `screening` says which help, and `estimates` what they would cost.
- For the `tile_solver`, each value is a literal of clingo (gates). `demands` states what encodings/repair/ reads.

Either only proposes, and `check` decides. So a fix may be missed, but is never wrong.
"""
