"""Making characters and Frames."""
