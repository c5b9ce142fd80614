"""These rules cover Frames, vehicles and lace."""
