"""This package holds what the editor of maps and scenarios does, apart from showing it."""
