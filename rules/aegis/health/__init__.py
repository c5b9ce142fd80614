"""These rules cover wounds, contamination, drugs and their treatment."""
