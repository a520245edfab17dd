"""What only a draft needs: work for the author's tiles (`own_tiles`, `weaving`, `sieges`), and tiles in just those
blanks that must have one for the route to be the only one (`mending` meets the `needs` from the `offers`). Later
stages fill the rest.
"""
