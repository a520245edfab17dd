"""What a researcher asks for: `compare` runs encodings side by side, and `family` makes books to run them on."""
