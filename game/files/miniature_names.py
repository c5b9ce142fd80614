"""This module lists the miniatures that ship."""

from importlib.resources import files


def miniatures() -> list[str]:
    return sorted(each.name.removesuffix(".svg") for each in (files("assets") / "miniatures").iterdir())


def vehicle_miniatures() -> list[str]:
    """Return the names of the vehicles' miniatures."""
    return sorted(each.name.removesuffix(".toml") for each in (files("assets") / "vehicles").iterdir())
