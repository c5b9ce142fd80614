"""These functions word a soldier's name and service alike on every screen."""


def with_callsign(name: str, callsign: str) -> str:
    return f"{name} “{callsign}”" if callsign else name


def counted(count: int, noun: str) -> str:
    """Return a number with a noun whose plural ends in s, such as "3 missions"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
