"""Keys, pads and fingers are turned into the keys and clicks that the screens know."""
