"""This package runs a campaign between its battles: orders go in, and lines of its journal come out."""
