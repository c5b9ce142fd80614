"""This package words the hints of Ash & Aegis, and counts what its units did."""
