"""Finding walks and deciding a verdict, from the table of moves alone. docs/architecture.md gives the argument."""
