"""The script that each Chimera form follows."""
