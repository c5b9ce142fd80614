"""The systems that every ruleset runs."""
