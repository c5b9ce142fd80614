"""This package words the glossary, the log and the rules reference, for the window and for printing."""
