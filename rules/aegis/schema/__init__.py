"""This package defines the types of the tables in the data folder."""
