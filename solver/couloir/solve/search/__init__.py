"""Finding walks and routes without listing whole game states. docs/contributors/architecture.md gives the argument."""
