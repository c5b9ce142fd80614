"""Making maps from a seed."""
