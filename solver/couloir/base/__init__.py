"""What every other room needs: the book, errors, limits, processes, files, graphs and words."""
