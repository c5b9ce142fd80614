"""A popup shows the rules reference."""
