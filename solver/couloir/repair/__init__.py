"""Saying what is wrong with a layout, and finding the edits that mend it.

survey      the faults of one book, along a walk that is forced through its obstacles (forcing, obstacles, areas, leaks)
candidates  the edits worth trying near a fault
variants    one grounding of a few pages, evaluated for thousands of edits at once
sieve       what each of those edits does to the walk there (stretch, walks, flooding, opening)
ranking     which of them does the puzzle least harm
mending     fault after fault, until `check` accepts the whole book (changes)
walling     failing that, shutting every way but one

Everything before that last `check` only proposes. It may miss a fix, but it cannot make a wrong one.
"""
