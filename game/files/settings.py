"""A player's settings."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import tomlkit
from msgspec import Meta, Struct

from game.files.reading import FORMAT, read_as
from game.files.storage import home, room_for, set_aside
from game.files.writing import write_whole

Volume = Annotated[int, Meta(ge=0, le=100)]


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    FASTEST = "fastest"


class Settings(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    format: int = FORMAT
    volume: Volume = 80
    effects: Volume = 100
    ambience: Volume = 60
    full_screen: bool = False
    ui_scale: Annotated[int, Meta(ge=80, le=120)] = 100
    animation: Speed = Speed.NORMAL
    reduced_motion: bool = False
    table_dice: bool = False
    keys: dict[str, str] = {}
    """The name of the key for each control that isn't on its usual one."""


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Settings:
    """Raises BadInput."""
    return read_as(settings_path(), Settings, "settings file") if settings_path().exists() else Settings()


def write_settings(settings: Settings, keep_old: bool = False) -> None:
    """Raises BadInput."""
    if keep_old:
        set_aside(settings_path())
    write_whole(room_for(settings_path()), tomlkit.dumps(msgspec.to_builtins(settings)).encode())
