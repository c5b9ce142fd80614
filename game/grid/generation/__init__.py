"""This package makes maps from a seed."""
