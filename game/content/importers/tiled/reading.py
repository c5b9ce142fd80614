"""This module finds and reads Tiled's files. A map, a tileset or a template may each be XML or JSON."""

import os
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.content.importers.imported import check_size, read_export, read_json_export
from game.content.importers.tiled import schema, xml_reader
from game.files.find_by_name import existing_spelling
from game.files.reading import BadInput, as_bad_input

T = TypeVar("T")

ORIENTATIONS = {"staggered": "staggered isometric"}
XML_START = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe<|\xfe\xff\x00<")


def read_map(path: Path) -> schema.Map:
    """Read a map. One of the wrong shape or size is refused before its layers are read. Raises BadInput."""
    if XML_START.match(data := read_export(path)):
        with as_bad_input(path):
            _check_heading(path, xml_reader.heading(data))
            table = xml_reader.parse(data)
    else:
        table = read_json_export(path)
        _check_heading(path, table | {"layers": [], "tilesets": []})
    return _converted(path, table, schema.Map, "map")


def read_part(path: Path, kind: type[T], what: str) -> T:
    """Read a tileset, a template or a project. Raises BadInput."""
    data = read_export(path)
    with as_bad_input(path):
        table = xml_reader.parse(data) if XML_START.match(data) else read_json_export(path)
    return _converted(path, table, kind, what)


def named_path(holder: Path, name: str) -> Path:
    """Return the path that a name in the file `holder` spells, whichever system wrote it."""
    return Path(os.path.normpath(holder.parent / name.replace("\\", "/")))


def find(holder: Path, name: str) -> Path | None:
    """Find a file that `holder` names, in any letter case or Unicode form."""
    # These differ when the holder's folder is reached through a link.
    for path in (named_path(holder, name), holder.parent / name.replace("\\", "/")):
        with as_bad_input(holder, name[:80]):
            if "\0" not in name and (found := existing_spelling(path)) and found.is_file():
                return found
    return None


def require(holder: Path, name: str, what: str) -> Path:
    """Find a tileset or a template that `holder` names. Raises BadInput."""
    if found := find(holder, name):
        return found
    raise BadInput(holder, "", f"its {what} '{name}' is not there: keep the two files together")


def _check_heading(path: Path, table: dict[str, Any]) -> None:
    map = _converted(path, table, schema.Map, "map")
    if map.orientation != "orthogonal":
        shape = ORIENTATIONS.get(map.orientation, map.orientation)
        raise BadInput(
            path, "orientation", f"this map is {shape}, and only an orthogonal one can be imported"
        )
    if min(map.tilewidth, map.tileheight) < 1:
        raise BadInput(path, "tilewidth", "a tile is at least 1 pixel across")
    if not map.infinite:
        if min(map.width, map.height) < 1:
            raise BadInput(path, "", "the map has no tiles")
        check_size(path, map.width, map.height)


def _converted(path: Path, table: dict[str, Any], kind: type[T], what: str) -> T:
    if (found := table.get("type") or what) != what:
        raise BadInput(path, "", f"this is a Tiled {found}, and a {what} is needed here")
    try:
        return msgspec.convert(_without_nulls(table), kind, strict=False)
    except msgspec.ValidationError as error:
        if lacking := re.fullmatch(r"Object missing required field `(\w+)`", str(error)):
            raise BadInput(path, "", f"this is not a whole Tiled {what}: it lacks '{lacking[1]}'") from None
        cause = str(error).replace("`$.", "`").replace("`", "'")
        raise BadInput(path, "", f"a value in it is not of the kind that Tiled writes: {cause}") from None


def _without_nulls(value: Any) -> Any:
    """Leave out what is null, which Tiled reads as not given."""
    if isinstance(value, dict):
        return {name: _without_nulls(each) for name, each in value.items() if each is not None}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_without_nulls(each) for each in value]
    return value
