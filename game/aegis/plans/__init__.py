"""What a command would do, worked out from a view. Systems carry out these same plans."""
