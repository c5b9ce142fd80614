"""This package words the hints of Aetherfall, and counts what its units did."""
