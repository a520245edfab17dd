"""Work on several books at once: `diff` compares two, and `join` makes a volume of chapters."""
