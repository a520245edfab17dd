"""Making books. `build.generate` is the way in; docs/generating.md describes the stages."""
