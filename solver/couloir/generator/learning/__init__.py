"""Finding out what a house rule's tiles do, so that they can be placed with no Python and no recipe.

`behaviours` plays many small boards at once. `lessons` chooses the boards, and writes a recipe for each that shows
something. `tolls` lays the tiles that no drawing can show, because they only change what a move costs.
"""
