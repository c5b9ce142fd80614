"""This module stores a player's settings."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from game.files.in_place_edits import read_record, update_record
from game.files.player_folder import home
from game.files.reading import FORMAT
from rules.names import name_key

NOUN = "settings file"
Volume = Annotated[int, Meta(ge=0, le=100)]


class AnimationSpeed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    FASTEST = "fastest"


class ForecastDetail(StrEnum):
    ALL = "all"
    REACH = "reach"
    NONE = "none"


class Settings(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    format: int = FORMAT
    volume: Volume = 80
    effects: Volume = 100
    ambience: Volume = 60
    music: Volume = 70
    full_screen: bool = False
    ui_scale: Annotated[int, Meta(ge=80, le=120)] = 100
    animation: AnimationSpeed = AnimationSpeed.NORMAL
    reduced_motion: bool = False
    table_dice: bool = False
    auto_end_turn: bool = True
    forecast: ForecastDetail = ForecastDetail.ALL
    tips: bool = True
    spoken_lines: bool = True
    keys: dict[str, str] = {}
    """This is the name of the key for each control that isn't on its usual one."""


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Settings:
    """Return the player's settings. Raises BadInput."""
    return read_record(settings_path(), Settings, NOUN)


def write_settings(before: Settings, after: Settings) -> None:
    """Store the settings that have changed, and leave the rest of the file as it now is. Raises BadInput."""

    def change(stored: Settings) -> Settings:
        old, new = asdict(before), asdict(after)
        changes = {name: value for name, value in new.items() if value != old[name]}
        if "keys" in changes:
            moved = {
                name_key(id) for id in before.keys | after.keys if before.keys.get(id) != after.keys.get(id)
            }
            kept = {id: name for id, name in stored.keys.items() if name_key(id) not in moved}
            changes["keys"] = kept | {id: name for id, name in after.keys.items() if name_key(id) in moved}
        return replace(stored, **changes)

    update_record(settings_path(), Settings, NOUN, change, renew=False)
