"""Explanations in the game's words: a cell's status, a refused move, a broken route, and hints for a reader.

The rule files give every reason, rule number and sentence (see encodings/core/causes.lp). This package only chooses
among the reasons, checks that they are enough, and fills in the sentences.
"""
