"""Finding walks and deciding a verdict. docs/contributors/architecture.md has the argument."""
