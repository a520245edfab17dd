"""Finding walks and routes without listing whole game states. docs/architecture.md gives the argument."""
