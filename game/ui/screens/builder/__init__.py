"""The builder lists the player's own characters and Frames, and edits one of them."""
