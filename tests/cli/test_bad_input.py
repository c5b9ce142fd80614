from pathlib import Path

import pytest

from game.files.reading import MAX_BYTES
from tests.support.examples import edit

FAULTS = {
    "vega.toml": [
        ("talents", "talants", "unknown key 'talants'; did you mean 'talents'?"),
        ("Assault Rifle", "Asault Rifle", "gear: unknown", "did you mean 'Assault Rifle'?"),
        ("AGI = 5", 'AGI = "5"', "attributes.AGI: expected a whole number, got text in quotes"),
        ("AGI = 5", "AGI = 31", "attributes.AGI: 31 is not between 1 and 30"),
        ("AGI = 5", "AGI = 5, agi = 4", "attributes: 'AGI' is given twice"),
        ("Athletics = 2", "Athletics = 2.5", "skills.Athletics: expected a whole number"),
        ('name = "Vega"', "", "missing key 'name'"),
        ('"Vega"', '" "', "name: a name has 1 to 80 characters"),
        ('"Vega"', "“Vega”", "not valid TOML", "line 1, column 8", "name = “Vega”"),
        ('"Vega"', "[" * 5000, "not valid TOML: lists or tables are nested too deeply"),
        ("name", 'format = "1"\nname', "format: expected a number, got text"),
        ("name", "format = 2\nname", "format: this version of the game reads format 1, not 2"),
        ("name", 'grade = "elite"\nname', "grade: only a Chimera has a grade"),
        ("name", "contamination = { soft = 5 }\nname", "contamination.soft: stages run from 0 to 4"),
        ("name", "jumps = 1\nname", "jumps: "),
        ("name", "power = 3\nname", "power: "),
        ("Assault Rifle", "Medium Cannon", "gear: Medium Cannon"),
        ("name", 'miniature = "medik"\nname', "miniature: unknown", "did you mean 'medic'?"),
    ],
    "ox.toml": [
        ('"RIG"', '"RGI"', "platform: unknown", "did you mean 'RIG'?"),
        ("head = 12", "head = 51", "dr: each runs from 0 to 50"),
        ("head = 12", "haed = 12", "dr: unknown key 'haed'; did you mean 'head'?"),
        ("jumps = 3", "redundancy = { legs = 4 }", "redundancy: each runs from 0 to 3"),
        ("jumps = 3", "redundancy = { torso = 1 }", "redundancy.torso: no Frame has a redundant torso"),
        ("Hardened Reactor", "Hardend Reactor", "quirks[0]: unknown", "did you mean"),
        ("Hardened Reactor", "Eidolon Compensation", "quirks: only an Eidolon has"),
        ('"Hardened Reactor"', '"Quad Legs", "Adaptable"', "quirks: a Frame has Quad Legs or is Adaptable"),
        ("jumps = 3", "jumps = -1", "jumps: jump jets hold up to"),
        ("RIG Blade", "Pistol", "gear: Pistol is not a Frame's weapon"),
        ("jumps = 3", 'talents = ["Hot Start"]', "talents: this belongs to the crew's own files"),
        ("jumps = 3", 'vehicle = "Hover APC"', "platform: a vehicle takes its figures from its class"),
    ],
    "yard.toml": [
        ("terrain", "terain", "unknown key 'terain'; did you mean 'terrain'?"),
        ('"industrial"', '"industral"', "theme: unknown value 'industral'; did you mean 'industrial'?"),
        ("=...", "?...", "terrain, cell 8, 1: unknown symbol '?'"),
        ("=...", "=..", "terrain, row 1: has 11 cells, but row 0 has 12"),
        ("." * 12, "." * 513, "terrain: is larger than the limit of 512×512 cells"),
        ("." * 12, ".\n" * 513, "terrain: is larger than the limit of 512×512 cells"),
        ("000000000012\n", "", "elevation: is 12×2, but the terrain is 12×3"),
        ("0012", "00-2", "elevation, cell 10, 0: unknown symbol '-'"),
        ("[[5, 0]]", "[[5, 3]]", "props[1]: cell 5, 3 is outside the 12×3 map"),
        ("height = 5", "height = 51", "legend.H.height: expected a number <= 50"),
        ('g = "', 'gg = "', "legend.gg: a symbol is one visible character"),
    ],
    "raid.toml": [
        ("yard.toml", "yrad.toml", "map: there is no file 'yrad.toml'; did you mean 'yard.toml'?"),
        ('"medic"', '"medik"', "sides[0].units[1].unit: unknown unit 'medik'; did you mean 'medic'?"),
        ("aimed-head", "aim-head", "options: unknown option 'aim-head'; did you mean 'aimed-head'?"),
        ("head = 4", "head = 4, Aimed_Head = 2", "options: the option id 'aimed-head' is used twice"),
        ("head = 4", "head = -4", "options: unknown aimed-head value '-4'"),
        ('id = "pack"', 'id = "Squad"', "sides: the side id 'squad' is used twice"),
        ("[0, 1]", "[12, 1]", "sides[0].units[0].at: cell 12, 1 is outside the 12×3 map"),
        ("[0, 1]", "[2, 1]", "sides[0].units[0].at: there is no room to stand at 2, 1 (wall)"),
        ("[9, 0]", "[9, 0], burrowed = true", "sides[1].units[0].burrowed: Pack Hunter can't burrow"),
        ("[9, 0]", "[9, 0], casualty = true", "sides[1].units[0].casualty: a casualty is a person"),
        ('id = "pack"', 'id = "pack"\nlures = [{ at = [2, 1] }]', "sides[1].lures[0].at: there is no room"),
        ("rounds = 8", "lamps = [{ at = [0, 3] }]", "lamps[0].at: cell 0, 3 is outside"),
        (
            "rounds = 8",
            'hazards = [{ source = "hot zoen", at = [0, 0], radius = 2 }]',
            "hazards[0].source:",
            "'Hot Zone'?",
        ),
        ('"extract"', '"retrieve"', "sides[0].objectives[1]: a retrieve objective has an 'item'"),
        ('"extract"', '"retrieve", item = "veil perls"', "sides[0].objectives[1].item:", "'Veil Pearls'?"),
        ('"extract"', '"rescue", target = "Ilsa"', "sides[0].objectives[1].target: unknown", "'Ilse'?"),
        (
            '"hold"',
            '"survive", target = "Ilse"',
            "sides[0].objectives[0].target: a survive objective has no target",
        ),
        (
            "[9, 0]",
            '[9, 0], crew = [{ unit = "medic" }]',
            "sides[1].units[0].crew: Pack Hunter has seats for 0",
        ),
        ("[9, 0]", "[9, 0], count = 198", "sides: 201 units are more than the limit of 200"),
        ("[9, 0]", "[9, 0], count = 60", "sides[1].units[0]: there is no room left on the map for"),
        ("area = [3, 2, 2, 1], ", "", "sides[0].objectives[0]: this hold objective needs an area"),
        ("[3, 2, 2, 1]", "[3, 2, 2, 2]", "sides[0].objectives[0].area: [3, 2, 2, 2] is not inside"),
        ("[3, 2, 2, 1]", "[3, 1, 2, 1]", "sides[0].objectives[0].area: there is nowhere to stand in it"),
        ("rounds = 2", "rounds = 9", "sides[0].objectives[0].rounds: 9 is more than the battle's 8"),
        ('"extract"', '"extract", count = 3', "sides[0].objectives[1].count: 3 is more than the side's 2"),
        ('after = "hut"', 'after = "hat"', "sides[0].objectives[1].after: unknown", "did you mean 'hut'?"),
        ("rounds = 2 },\n    {", 'after = "out" }, { id = "Out",', "sides[0].objectives[0].after:", "itself"),
        ('round = 3, after = "hut", ', "", "sides[1].waves[0]: a wave needs a 'round' or an 'after'"),
    ],
}
READERS = [
    "check {}",
    "odds {} medic --weapon smg",
    "measure {} 0 0 1 1",
    "simulate {}",
    "render {} -o x.png",
]


@pytest.mark.parametrize(
    ("name", "old", "new", "start", "more"),
    [
        pytest.param(name, old, new, start, more, id=f"{name}: {start[:40]}")
        for name, faults in FAULTS.items()
        for old, new, start, *more in faults
    ],
)
def test_a_fault_is_named_by_file_place_and_cause(run, name, old, new, start, more):
    edit(name, old, new)
    for checked in (name, "raid.toml")[: 1 if name == "ox.toml" else 2]:
        code, out, err = run(f"check {checked}")
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert err.startswith(f"ashaegis: {name}: {start}")
        assert all(part in err for part in more)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf \r\n", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n", "line 1: this is not UTF-8 text"),
        ('name = "x"'.encode("utf-16"), "line 1: this is not UTF-8 text"),
        ('\nname = "Véga"'.encode("cp1252"), "line 2: this is not UTF-8 text"),
        (bytes(16), "not valid TOML"),
    ],
)
def test_every_command_refuses_a_file_that_is_not_text(run, content, cause):
    Path("bad.toml").write_bytes(content)
    for line in (*READERS, "play {}"):
        code, out, err = run(line.format("bad.toml"))
        assert (code, out) == (2, "")
        assert err.startswith(f"ashaegis: bad.toml: {cause}")


def test_an_oversized_file_is_refused(run):
    with Path("big.toml").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert run("check big.toml") == (
        2,
        "",
        "ashaegis: big.toml: the file is larger than the limit of 64 MB\n",
    )


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("simulat", ["'simulat'"]),
        ("list unit", ["list: unknown value 'unit'; did you mean 'units'?"]),
        ("play ward-dual", ["unknown scenario 'ward-dual'; did you mean 'ward-duel'?"]),
        ("play raid --difficulty hrad", ["--difficulty:", "did you mean 'hard'?"]),
        ("odds vega medic --wepon smg", ["--wepon", "--weapon"]),
        ("odds vega medic --weapon pistle", ["--weapon: unknown weapon 'pistle'; did you mean 'Pistol'?"]),
        ("odds vega medic --weapon smg --range -1", ["--range: -1 is not a distance"]),
        ("odds vega medic --weapon smg --range nan", ["--range: nan is not a distance"]),
        ("odds vega medic --weapon smg --range far", ["--range"]),
        ("odds vega medic --weapon smg --cover partal", ["--cover:", "did you mean 'partial'?"]),
        ("odds vega medic --weapon smg --aim hed", ["--aim:", "did you mean 'head'?"]),
        ("odds vega medic --weapon pistol --mode burst", ["--mode: Pistol: No burst mode"]),
        ("odds vega medic --weapon smg --option spill", ["--option: 'spill' should look like NAME=VALUE"]),
        ("odds vega medic --weapon smg --option spill=of", ["--option:", "did you mean 'off'?"]),
        ("odds yard.toml medic --weapon smg", ["yard.toml:", "belongs in a map, and a unit is needed here"]),
        ("measure raid.toml 0 0 1 1", ["raid.toml:", "belongs in a scenario, and a map is needed here"]),
        ("measure yard 0 0 1", ["'0 0 1' should be four whole numbers"]),
        ("measure yard -1 0 1 1", ["cell -1, 0 is outside the 12×3 map"]),
        ("measure yard 0 0 1 1 --jsno", ["unknown flag '--jsno'; did you mean '--json'?"]),
        ("simulate raid --games 0", ["--games"]),
        ("simulate raid --jobs 257", ["--jobs"]),
        ("simulate raid --bot sqad=random", ["--bot: unknown side 'sqad'; did you mean 'squad'?"]),
        ("simulate raid --bot squad=gredy", ["--bot:", "did you mean 'greedy'?"]),
        ("simulate raid --replays yard.toml", ["--replays: yard.toml:"]),
        ("check " + "x" * 300, ["x" * 80]),
        ("render yard -o yard.jpg", ["yard.jpg:", "should end in .png", "or .pdf"]),
        ("render yard -o absent/yard.png", ["yard.png: there is no folder 'absent'"]),
        ("render vega -o vega.png", ["vega: this is not a map, a scenario or a save"]),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_a_bad_flag_or_name_is_named(run, line, parts):
    code, out, err = run(line)
    assert (code, out) == (2, "")
    assert all(part in err for part in parts), err


@pytest.mark.parametrize(
    ("force", "fault"),
    [
        ('crew = [{ unit = "medic" }]', "crew[0].unit: "),
        ('crew = [{ unit = "stalker" }]', "crew[0].unit: only a person can be crew"),
        ('crew = [{ unit = "rig-pilot", count = 2 }]', "crew: Ox has seats for 1, not 2"),
        ("dormant = true", "a machine has its own size, and isn't dormant"),
    ],
)
def test_a_crew_must_suit_its_machine(run, force, fault):
    Path("flat.toml").write_text('name = "Flat"\nterrain = """\n' + "............\n" * 5 + '"""')
    edit("raid.toml", "yard.toml", "flat.toml")
    edit("raid.toml", '"pack-hunter", at = [9, 0]', f'"ox.toml", at = [8, 0], {force}')
    code, _, err = run("check raid.toml")
    assert (code, "sides[1].units[0]" in err, fault in err) == (2, True, True)
