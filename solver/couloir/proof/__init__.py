"""What others can check: a certificate for any verdict, and the DRAT proof of a unique book.

`checker.py` is all that a certificate's reader has to trust, and imports nothing from couloir. `invariant.py` and the
modules that it uses look for what the checker will accept, and a mistake in them can only cost a certificate.
"""
