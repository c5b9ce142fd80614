"""This module finds font files: the shipped ones, and the system's for the letters that those lack."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

PACKAGES = {
    "BarlowCondensed": "fontpkg_barlow_condensed",
    "BarlowSemiCondensed": "fontpkg_barlow_semi_condensed",
    "FiraSansCondensed": "fontpkg_fira_sans_condensed",
}
GREEK = re.compile("[\u0370-\u03ff]")
"""Barlow has four of these letters, as symbols. A word looks better with none of them."""
SUFFIXES = (".ttf", ".otf", ".ttc")
UNUSABLE = re.compile("lastresort|color")
"""LastResort draws a placeholder for every character, and colour fonts hold pictures of one size."""
UNUSUAL = re.compile("italic|oblique|serif|mono|math|thin|light|medium|black|semi|extra|condensed|unifont")
BOLD = re.compile("bold|bd$")


@cache
def shipped_font(name: str) -> Path:
    """Return the file for a name such as `BarlowCondensed-SemiBold`."""
    return Path(str(files(PACKAGES[name.partition("-")[0]])), "files", f"{name}.ttf")


def companion_font(name: str) -> Path:
    """Return the shipped font that gives a weight of Barlow its Cyrillic and Greek."""
    weight = name.partition("-")[2]
    # Fira's weights are darker than Barlow's of the same name.
    lighter = {"Medium": "Regular", "SemiBold": "Medium", "ExtraBold": "Bold"}
    return shipped_font(f"FiraSansCondensed-{lighter.get(weight, weight)}")


def font_folders() -> list[Path]:
    """Return where Linux, macOS and Windows keep fonts. Most of these don't exist on any one system."""
    home = os.path.expanduser("~")  # noqa: PTH111
    shared = os.environ.get("XDG_DATA_DIRS", "").split(os.pathsep)
    data = [os.environ.get("XDG_DATA_HOME") or f"{home}/.local/share", "/usr/share", "/usr/local/share"]
    folders = [Path(each, "fonts") for each in (*data, *shared) if each]
    folders += [Path(home, ".fonts"), *(Path(each, "Library", "Fonts") for each in ("/System", "/", home))]
    for variable, folder in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if variable in os.environ:
            folders.append(Path(os.environ[variable], folder))
    return list(dict.fromkeys(folders))


class SystemFonts:
    """This finds the system's font for each letter. Nothing is read until a letter is asked for."""

    def __init__(self, bold: bool, letters_in: Callable[[Path, set[str]], set[str]]) -> None:
        """Take `letters_in`, which returns those of some letters that a file has (none if unreadable)."""
        self._bold, self._letters_in = bold, letters_in
        self._files: list[Path] | None = None
        self._found: dict[str, Path | None] = {}

    def find(self, letters: Iterable[str]) -> dict[str, Path | None]:
        """Return the file for each letter, or None. It is quicker to ask for many at once."""
        wanted = set(letters)
        if missing := wanted - self._found.keys():
            self._search(missing)
        return {letter: self._found[letter] for letter in wanted}

    def _search(self, missing: set[str]) -> None:
        if self._files is None:
            self._files = self._list()
        # Those in use come first, which is quick and keeps a name in one font.
        for path in dict.fromkeys([*filter(None, self._found.values()), *self._files]):
            found = self._letters_in(path, missing)
            self._found |= dict.fromkeys(found, path)
            if not (missing := missing - found):
                return
        self._found |= dict.fromkeys(missing)

    def _list(self) -> list[Path]:
        """Return one file of each family, with the plainest first."""
        paths = [
            Path(parent, name)
            for folder in font_folders()
            for parent, _, names in os.walk(folder)
            for name in names
            if name.lower().endswith(SUFFIXES) and not UNUSABLE.search(name.lower())
        ]
        families: dict[str, Path] = {}
        for path in sorted(paths, key=self._rank):
            families.setdefault(re.sub(r"-[A-Z][A-Za-z]+$", "", path.stem), path)
        return list(families.values())

    def _rank(self, path: Path) -> tuple[int, bool, bool, str]:
        name = path.stem.lower()
        return len(UNUSUAL.findall(name)), bool(BOLD.search(name)) != self._bold, "sans" not in name, name
