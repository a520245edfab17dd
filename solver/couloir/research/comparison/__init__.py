"""Running the encodings side by side: the runs, their scores, tables and charts, and exports for other solvers."""
