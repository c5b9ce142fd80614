"""This module implements `ashaegis pack`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.flags import Force, RulesFolder, house_rules
from game.cli.output import printable
from game.files.player_folder import PACK, is_pack
from game.files.reading import BadInput
from game.files.writing import check_output, write_whole


def pack(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|CAMPAIGN", help="An id or a file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The pack to write.")],
    force: Force = False,
    rules: RulesFolder = None,
) -> None:
    """Make one file that holds a scenario or a campaign, and all that it needs."""
    from game.cli.file_kinds import identify, kind_of
    from game.content.packs.manifest import PackKind
    from game.content.packs.writing import pack_bytes
    from game.content.shipped import shipped_campaigns, shipped_scenarios
    from game.files.find_by_name import find
    from rules.names import Catalogue

    if not is_pack(output):
        raise BadInput(output, "", f"a pack's name should end in {PACK}")
    check_output(output, force)
    tables, shipped = (
        house_rules(rules),
        Catalogue("scenario", {**shipped_campaigns(), **shipped_scenarios()}),
    )
    found = find(source, list(PackKind), shipped)
    path = found if isinstance(found, Path) else shipped[found]
    if (kind := kind_of(str(path), tables).value) not in list(map(str, PackKind)):
        raise BadInput(source, "", "only a scenario or a campaign can be packed")
    _, name = identify(str(path), tables)
    data = pack_bytes(path, PackKind(kind), tables)
    check_output(output, force)
    write_whole(output, data)
    print(printable(f"{output}: the {kind} '{name}'"))
