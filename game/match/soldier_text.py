"""This module words a soldier's name alike on every screen."""


def with_callsign(name: str, callsign: str) -> str:
    return f"{name} “{callsign}”" if callsign else name
