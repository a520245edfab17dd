"""`diagnose`: saying what is wrong with a book, and finding the edits that make it sound.

An edit prints another tile on one cell. A change is one or two edits with one purpose, such as moving a tile, and a fix
is a list of changes after which `check` accepts the book. `diagnosis` runs these steps, in this order:

1. analysis/faults.py  places the faults along one path from the Entrance to the Exit
2. room_offers         finds the `room:` lines that would excuse leaks with no edit at all
3. candidates          lists the edits that are worth trying near a fault, in batches
4. edit_screening      works out what each edit of a batch does to the walk, on the pages round the fault (stretch)
5. ranking             orders the edits that help by how little they harm the puzzle
6. fix_search          puts the best to `check`, fault after fault, until the book is sound (tile_changes)
7. walling_off         failing that, keeps one winning walk and shuts all the others

Step 4 has thousands of edited books, called variants, to play. So it plays them together, with a bit for each (masks):
`variants` evaluates the rules, `variant_boards` reads the opening boards, `variant_walks` follows the walks, and
`variant_graph` says who can win. Tests hold all that equal to `Game`. It only proposes, and `check` decides, so a fix
may be missed but is never wrong.
"""
