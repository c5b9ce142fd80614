"""The types of the tables in the data folder."""
