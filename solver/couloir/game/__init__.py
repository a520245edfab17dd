"""The game of one book, as a table of moves read off the ground rules. Nothing from here on knows a tile."""
