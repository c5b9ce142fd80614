"""This module reads custom properties as plain values, with the defaults of a Tiled project's classes."""

from pathlib import Path
from typing import Any, NamedTuple

from game.content.importers.tiled import schema
from game.content.importers.tiled.reading import named_path, read_part
from rules.names import slug

Properties = dict[str, Any]
"""These are keyed by the slug of each name.

One that is unset holds empty text, so that it can override another.
"""


class ObjectReference(NamedTuple):
    id: int


class PropertyReader:
    def __init__(self, map_path: Path) -> None:
        self._project_path, project = _project_of(map_path)
        self._types = {each.name: each for each in project.property_types}
        self._defaults: dict[str, Properties] = {}

    def read(self, holder: schema.Holder, file: Path) -> Properties:
        """Return what is set on something in `file`. The members of a class count as properties."""
        listed = holder.properties
        if isinstance(listed, dict):
            listed = [schema.Property(name, value=value) for name, value in listed.items()]
        return self._flattened(listed, file)

    def defaults(self, class_name: str) -> Properties:
        """Return the members of a class of the project's. Tiled gives each a value, so 0 counts as unset."""
        if class_name not in self._defaults:
            # Set first, in case the class contains itself.
            self._defaults[class_name] = {}
            members = self._flattened(list(self._members(class_name).values()), self._project_path)
            self._defaults[class_name] = {name: value for name, value in members.items() if value}
        return self._defaults[class_name]

    def _members(self, class_name: str) -> dict[str, schema.Property]:
        members = self._types[class_name].members if class_name in self._types else []
        listed = (
            schema.Property(
                str(each.get("name")),
                str(each.get("type")),
                str(each.get("propertyType")),
                each.get("value", ""),
            )
            for each in members
        )
        return {each.name: each for each in listed}

    def _flattened(self, listed: list[schema.Property], file: Path) -> Properties:
        inner: Properties = {}
        plain: Properties = {}
        for each in listed:
            if each.type == "class" or isinstance(each.value, dict):
                inner |= self.defaults(each.propertytype) | self._flattened(self._set_members(each), file)
            else:
                plain[slug(each.name)] = self._value(each, file)
        return inner | plain

    def _set_members(self, holder: schema.Property) -> list[schema.Property]:
        """Return the members that are set on a class.

        A map has only the values of members. Their types are in the project.
        """
        declared, members = self._members(holder.propertytype), []
        for name, value in holder.value.items() if isinstance(holder.value, dict) else ():
            member = declared.get(name, schema.Property())
            members.append(schema.Property(name, member.type, member.propertytype, value))
        return members

    def _value(self, property: schema.Property, file: Path) -> Any:
        choices = self._types[property.propertytype].values if property.propertytype in self._types else []
        match property.type, property.value:
            case "file", str(name) if name:
                return str(named_path(file, name).absolute())
            case "object", int(id):
                return ObjectReference(id) if id else ""
            case "int", int(index) if 0 <= index < len(choices):
                return choices[index]
            case _, list(items):
                tables = (each if isinstance(each, dict) else {"value": each} for each in items)
                listed = (
                    schema.Property(type=each.get("type", ""), value=each.get("value", "")) for each in tables
                )
                return ",".join(str(self._value(each, file)) for each in listed)
        return property.value


def _project_of(map_path: Path) -> tuple[Path, schema.Project]:
    """Find the nearest project, in the map's folder or one above it, whose folders hold the map."""
    map_path = map_path.resolve()
    for folder in map_path.parents:
        for path in sorted(each for each in folder.glob("*.tiled-project") if each.is_file()):
            project = read_part(path, schema.Project, "project")
            if any(map_path.is_relative_to(named_path(path, each)) for each in project.folders or ["."]):
                return path, project
    return map_path, schema.Project()
