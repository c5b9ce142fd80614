"""This module puts a number and its noun together."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return words such as "3 missions". A plural that is not the noun with an s must be given."""
    return f"1 {noun}" if number == 1 else f"{number} {plural or f'{noun}s'}"
