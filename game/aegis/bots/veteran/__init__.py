"""This package holds the `veteran` bot, which weighs whole turns."""
