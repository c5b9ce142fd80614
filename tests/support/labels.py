"""Every label that the rules can put on a check, read from their source."""

import ast
import itertools
from pathlib import Path

from rules.aegis.health.body import Influence
from rules.aegis.schema.tables import Equipment, Sway
from rules.aegis.terms import Attribute, Band, Condition, Cover, FireMode, Phase, Quirk
from tests.support.units import BOOK

ROOT = Path(__file__).parents[2]
SIGNS = ("labelled", "Modifier", "tuple[str, int]")
"""A function that mentions one of these makes labels."""
COMPUTED = {
    "attribute": list(Attribute),
    "attribute.value": list(Attribute),
    "burden.name": [load.name for load in BOOK.core.loads if load.tn or load.ap],
    "cover.label": [cover.label for cover in Cover if BOOK.core.cover[cover]],
    "each.label": [Influence("Seven", phase, Sway()).label for phase in Phase],
    "guard.name": [weapon.name for weapon in BOOK.weapons.values() if weapon.reach_tn],
    "kit.name": [item.name for item in BOOK.gear.values() if isinstance(item, Equipment)],
    "link.LACE": ["Lace Interface"],
    "mode.label": [mode.label for mode in FireMode if BOOK.core.fire_modes[mode].tn],
    "Quirk.SYMPATHETIC_CASCADE.label": [Quirk.SYMPATHETIC_CASCADE.label],
    "reach.label": [band.label for band in Band],
    "row.name": [state.name for state in BOOK.machinery.lace.states],
    "run_ap": ["1", "12"],
    "sensors.label": [condition.label for condition in Condition if condition],
    "skill.rpartition(': ')[2]": [skill.rpartition(": ")[2] for skill in BOOK.skills],
    "tag.label": [tag.label for source in BOOK.contaminants.values() for tag in source.bonuses],
    "talent.name": list(BOOK.talents),
    "which.label": [quirk.label for quirk in Quirk],
}
"""What each expression in a label can come to."""


def labels_in_rules():
    found = set()
    for path in (ROOT / "rules" / "aegis").rglob("*.py"):
        source = path.read_text("utf-8")
        lines = source.splitlines()
        for function in ast.parse(source).body if any(sign in source for sign in SIGNS) else ():
            text = "\n".join(lines[function.lineno - 1 : function.end_lineno])
            if isinstance(function, ast.FunctionDef) and any(sign in text for sign in SIGNS):
                found.update(_labels(function))
    return found - {""}


def _labels(function):
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    names = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    for node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Modifier" and len(node.args) == 2:
            yield from _spellings(node.args[0], names)
        elif isinstance(node, ast.Tuple) and len(node.elts) == 2 and _is_text(node.elts[0], names):
            yield from _spellings(node.elts[0], names)


def _is_text(node, names):
    match node:
        case ast.Constant(value):
            return isinstance(value, str)
        case ast.IfExp(body=body):
            return _is_text(body, names)
        case ast.Name(id):
            return id in names and _is_text(names[id], names)
    return isinstance(node, ast.JoinedStr) or ast.unparse(node).endswith((".name", ".label", ".LACE", "[2]"))


def _spellings(node, names):
    match node:
        case ast.Constant(value):
            return [value]
        case ast.IfExp(body=body, orelse=orelse):
            return _spellings(body, names) + _spellings(orelse, names)
        case ast.JoinedStr(values):
            return list(map("".join, itertools.product(*(_spellings(each, names) for each in values))))
        case ast.FormattedValue(value):
            return _spellings(value, names)
        case ast.Name(id) if id in names:
            return _spellings(names[id], names)
    assert ast.unparse(node) in COMPUTED, f"add what {ast.unparse(node)} can be to COMPUTED"
    return COMPUTED[ast.unparse(node)]


def flags_on_cards():
    """Yield each condition that a card names outright: its term, or its text with 1 for whatever varies."""
    tree = ast.parse((ROOT / "game" / "aegis" / "unit_card.py").read_text("utf-8"))
    function = next(node for node in tree.body if getattr(node, "name", "") == "_conditions")
    for node in ast.walk(function):
        for key in node.keys if isinstance(node, ast.Dict) else [node.key] if hasattr(node, "key") else ():
            if isinstance(key, ast.Call):
                yield key.args[1].value
            elif isinstance(key, ast.Constant | ast.JoinedStr):
                parts = getattr(key, "values", [key])
                yield "".join(part.value if isinstance(part, ast.Constant) else "1" for part in parts)
