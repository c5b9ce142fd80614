"""A character or a Frame is built one edit at a time, and each edit is checked against the rules."""
