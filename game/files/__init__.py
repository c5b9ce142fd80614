"""Reading and writing whole files, finding them by name, and the player's folder."""
