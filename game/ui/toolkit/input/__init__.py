"""Keys, pads and fingers, each turned into the keys and clicks that the screens know."""
