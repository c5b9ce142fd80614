"""This package defines the types of the tables in the data folder, and of a unit's file."""
