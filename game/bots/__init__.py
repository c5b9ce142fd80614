"""Chimera scripts and tacticians. Each reads a view and returns a command."""
