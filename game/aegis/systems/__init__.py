"""The systems that only Ash & Aegis runs."""
