"""What the engine found, as findings: each has a kind, cells, a sentence and marks to draw.

The command line, the sandbox and the printed page only lay these out, so all three say the same thing.

model      `Finding` and `Report`
data       results as JSON
overlay    the marks, walks and arrows that may be drawn over the pages
verdicts   the sentence for each verdict
story      what happens along a walk
check, diagnosis, lint    the findings in the result of each of those questions
"""
