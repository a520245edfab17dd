"""The questions that users ask of a book: its verdict, its routes, and whether its own lines are true."""
