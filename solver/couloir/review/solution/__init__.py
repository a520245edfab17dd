"""A book as a reader meets it: `walkthrough` tells the steps of the solution, and `rate` scores them.

A step is one thing to work out. `looks` says what each tile seems to be, `on_route` and `turnings` find the places
where that misleads, and `explain` gives the reasons. Nothing here knows a tile.
"""
