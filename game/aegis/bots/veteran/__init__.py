"""The `veteran` bot, which weighs whole turns."""
