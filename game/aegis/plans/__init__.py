"""This package works out from a view what a command would do. Systems carry out these same plans."""
