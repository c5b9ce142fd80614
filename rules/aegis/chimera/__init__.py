"""What the Chimera do besides an ordinary attack."""
