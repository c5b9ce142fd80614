"""These screens edit maps and scenarios."""
