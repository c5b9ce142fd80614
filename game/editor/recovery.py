"""A draft with unsaved changes is kept in the player's folder, so that a crash loses none of them."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.editor.document import Document
from game.editor.draft import Draft, Sources
from game.files.player_folder import DRAFT, DRAFTS, home, newest_first, with_folder_made
from game.files.reading import BadInput, check_format, read_json
from game.files.writing import write_whole
from game.grid.maps import MapError
from rules.house_rules import HouseRules


class KeptDraft(Struct, frozen=True):
    format: int
    document: Document
    sources: Sources

    @staticmethod
    def of(draft: Draft) -> "KeptDraft":
        return KeptDraft(1, draft.document, draft.sources)


def keep(id: str, kept: KeptDraft) -> None:
    """Raises BadInput."""
    write_whole(with_folder_made(_path(id)), msgspec.json.encode(kept))


def forget(id: str) -> None:
    # One that stays is only offered again.
    with suppress(OSError):
        _path(id).unlink()


def kept_drafts() -> list[Path]:
    return newest_first(DRAFTS, DRAFT)


def recover(path: Path, rules: HouseRules = ()) -> Draft:
    """Raises BadInput."""
    data = read_json(path)
    check_format(path, data.get("format"))
    try:
        kept = msgspec.convert(data, KeptDraft)
        kept.document.map.check()
    except (msgspec.ValidationError, MapError) as error:
        raise BadInput(path, "", f"this draft is damaged: {error}") from None
    draft = Draft(kept.document, rules, kept.sources)
    draft.id, draft.settled = path.stem, None
    return draft


def _path(id: str) -> Path:
    return home() / DRAFTS / f"{id}{DRAFT}"
