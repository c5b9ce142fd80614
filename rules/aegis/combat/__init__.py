"""These rules cover attacks, damage, blasts and their odds."""
