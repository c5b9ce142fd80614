"""These rules cover moving, hiding, and running into things."""
