"""The glossary, the log and the rules reference, as text. The window and printing share it."""
