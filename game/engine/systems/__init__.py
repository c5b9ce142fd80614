"""This package holds the systems that every ruleset runs."""
