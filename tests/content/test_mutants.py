"""Sound files, spoilt at random. Each is read rightly or refused with its cause."""

import random
import re
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from game.api import Battle
from game.campaign.campaign_run import CampaignRun
from game.campaign.loading import load_campaign
from game.campaign.saves import read_campaign_save
from game.cli.file_kinds import FileKind, identify
from game.content.replays import read_replay, read_summary
from game.content.save_format import read_label, read_save
from game.content.scenarios import load_scenario
from game.engine.bots.play_out import play_out
from game.engine.match_config import default_bot
from game.files.reading import BadInput
from game.rulesets import make_bot
from rules.names import RuleError
from tests.support.examples import FORMAT_1, lay_out_fixtures
from tests.support.soaks import sized

VALUES = [
    *("0", "-1", "1", "2", "7", "31", "513", "999999999999999999999", "1.5", "nan", "-inf", "true", "null"),
    *('""', '" "', '"x"', '"Ünï ✓"', '"\\u0000"', '"."', "[]", "[1]", "[[0, 0]]", "{}", "2020-01-01"),
]
TOKEN = re.compile(r'"[^"\n]*"|\[\d[\d, ]*\]|-?\d+(?:\.\d+)?|true|false')


def mutant(chance, text):
    lines, at = text.splitlines(keepends=True), chance.randrange(len(text))
    one, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    tokens = list(TOKEN.finditer(text))
    token = chance.choice(tokens)
    match chance.choice(("value",) * 4 + ("borrow",) * 2 + ("drop", "repeat", "move", "cut", "lose", "slip")):
        case "value":
            return text[: token.start()] + chance.choice(VALUES) + text[token.end() :]
        case "borrow":
            return text[: token.start()] + chance.choice(tokens)[0] + text[token.end() :]
        case "drop":
            del lines[one]
        case "repeat":
            lines.insert(other, lines[one])
        case "move":
            lines.insert(other, lines.pop(one))
        case "cut":
            return text[:at]
        case "lose":
            return text[:at] + text[at + 1 :]
        case "slip":
            return text[:at] + chance.choice("#.=+@W ,\"'[]{}\n\t\0é9") + text[at + 1 :]
    return "".join(lines)


def play(name):
    battle = Battle(load_scenario(name), 1)
    bots = {side.id: make_bot(default_bot(side), side.id, 1) for side in battle.setup.scenario.sides}
    assert list(islice(play_out(battle, bots), 6)) or battle.outcome


def begin(name):
    assert CampaignRun.begin(load_campaign(name)).state.members


def use(name):
    """A map or a unit is played in the scenario that names it."""
    kind, _ = identify(name)
    if kind is FileKind.CAMPAIGN:
        begin(name)
    elif name in ("ida.toml", "duel.toml"):
        play("duel.toml")
    elif kind not in (FileKind.PLAYLIST, FileKind.SETTINGS, FileKind.SCORES, FileKind.VICTORIES):
        play("raid.toml")


def trials(few, many):
    return pytest.mark.parametrize(
        "seeds",
        [range(few), pytest.param(range(few, sized(many, 4 * few)), marks=pytest.mark.soak)],
        ids=["few", "many"],
    )


def attempt(name, seed, read):
    """What was read, or None if it was refused in plain words."""
    Path(name).write_text(
        mutant(random.Random(f"{name}/{seed}"), (FORMAT_1 / name).read_text("utf-8")), "utf-8"
    )
    try:
        return read()
    except (BadInput, RuleError) as error:
        assert re.match(r"\S+\.(toml|save|jsonl|campaign): \S", str(error)), seed
        assert not (name.endswith(".toml") and re.search(r"`|\[\.\.\.\]", str(error))), seed
    except Exception as error:
        error.add_note(f"From seed {seed}.")
        raise
    return None


@trials(25, 1500)
@pytest.mark.parametrize("name", sorted(each.name for each in FORMAT_1.glob("*.toml")))
def test_a_typed_file_is_refused_by_name_or_else_plays(tmp_path, name, seeds):
    lay_out_fixtures(tmp_path)
    for seed in seeds:
        attempt(name, seed, partial(use, name))


@trials(25, 1000)
@pytest.mark.parametrize(
    ("name", "read", "glance"),
    [
        ("raid.save", read_save, read_label),
        ("raid.jsonl", read_replay, read_summary),
        ("duel.jsonl", read_replay, read_summary),
        ("trek.campaign", read_campaign_save, read_campaign_save),
    ],
)
def test_a_written_file_is_refused_by_name_or_else_reads_the_same(name, read, glance, seeds):
    sound = read(FORMAT_1 / name)
    for seed in seeds:
        assert attempt(name, seed, partial(read, Path(name))) in (None, sound), seed
        attempt(name, seed, partial(glance, Path(name)))
