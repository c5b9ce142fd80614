"""Several screens use these parts, which know more of the game than the toolkit does."""
