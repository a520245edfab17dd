"""Everything that talks to clingo: which rule files apply, what they declare, and their ground program for a book."""
