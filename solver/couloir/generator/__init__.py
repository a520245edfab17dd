"""Making a book that has exactly one route, from nothing or from an author's draft.

The generator never works out what a tile does. It plans which cells the walker may enter, and keeps those free of
loops, so that the plan has one route. It picks tiles from recipes that should carry the plan out, asks the ASP rules
whether they do, and drops those that don't. `request` says what is asked for, with the `rules` that it may name, and
`learning` finds recipes for a house rule's tiles by trying them. An `attempt` then runs these stages in order:

1. `palette` says where each rule comes in, and deals a theme to each spread.
2. `large_features` puts down the Entrance, the Exit, and the large features that the route must visit or go round.
3. `drafts` plans for the author's own tiles, so that they matter.
4. `route` lays a winding path past all that. `groundwork` turns it into a bare book, which starts the plan (`layout`).
5. `set_pieces` adds the weapons with their obstacles, the leaps, the house rules and the decoys.
6. `placing` adds false trails, lures and bluffs.
7. `filling` gives a tile to every cell that is left, and `camouflage` to those of a Titan's band.
8. `lines` adds the `require:` and `trap:` lines, and `check` proves the book.

Stages 5 to 7 add pieces in batches. A piece is usually a `recipe`, for which `fitting` found room. After each batch,
`audit` drops the pieces that do not work, that work otherwise under `other_readings`, or that act across the `seam`
with an earlier chapter. `build` makes attempts until a book passes `acceptance`, which rates it and tries the `readers`
on it. docs/authors/generating.md has the options, and docs/contributors/recipes.md the recipes.
"""
