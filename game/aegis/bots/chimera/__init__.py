"""This package holds the script that each Chimera form follows."""
