"""What a figure can do in its turn."""
