"""A whole campaign as one file: `layout` says what is in it."""
