"""Making a book that has exactly one route, from nothing or from an author's draft.

The generator never works out what a tile does. It plans which cells the walker may enter, and keeps those free of
loops, so that the plan has one route. It picks tiles from recipes that should carry the plan out, asks the ASP rules
whether they do, and drops those that don't. `build.generate` runs these stages in order:

1. `request` and `palette` say what is asked for, and which tiles each page may use.
2. `landmarks` puts down the Entrance, the Exit, and the large features that the route must visit or go round.
3. `route` lays a winding path past them.
4. `drafts` gives the author's own tiles what they need, such as a Torch for a Shadow on the route.
5. `groundwork` turns the result into a bare book with one route, which starts the plan (`layout`).
6. `set_pieces` adds the weapons, the obstacles that they remove, and the leaps.
7. `placing` adds false trails, lures and bluffs.
8. `filling` gives a tile to every cell that is left.
9. `build` adds the `require:` lines, and runs `check`. A book that fails is begun again.

Stages 6 to 8 add pieces in batches. A piece is usually a `recipe`, for which `fitting` found room. After each batch,
`audit` drops the pieces that do not work. docs/generating.md has the options and the notation of recipes.
"""
