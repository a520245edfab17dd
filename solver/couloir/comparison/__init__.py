"""Running the encodings side by side: the runs, and their table, chart and exported queries."""
