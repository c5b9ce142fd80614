"""Making a character, and what happens to one between battles."""
