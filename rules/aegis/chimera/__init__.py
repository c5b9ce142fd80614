"""These rules say what the Chimera do besides an ordinary attack."""
