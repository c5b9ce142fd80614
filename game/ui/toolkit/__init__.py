"""The window, its input, and the parts that screens are built from."""
