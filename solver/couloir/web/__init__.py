"""The sandbox: a local web page over the engine and the drawing code.

The server holds the book that is being edited (`document`), changes it (`edits`, `pages`) and draws it (`picture`).
It never grounds a book: `analysis` asks worker processes (`workers`), which run `statuses`, `findings` and `reasons`.
The page's scripts send what the user did and show what comes back. They know no rule of the game.
"""
