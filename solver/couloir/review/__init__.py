"""Reviewing a book that may well be legal: what is probably unmeant (`lint`), and what hangs on a reading."""
