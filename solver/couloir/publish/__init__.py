"""A book as something to hand on: `render` draws it or makes it playable, and `save` writes it in any format."""
