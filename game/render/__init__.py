"""Art, type and terrain painting. The window and printing share it."""
