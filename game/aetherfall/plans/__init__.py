"""This package works out what an action would do.

It is planned when it is declared, and again when its token comes up.
"""
