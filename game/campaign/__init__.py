"""A company's journey through a campaign: orders go in, and lines of its journal come out."""
