"""Proofs of uniqueness that others can check: a CNF, its DRAT refutation, the winning walk, and a manifest."""
