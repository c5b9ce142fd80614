"""Every label that the rules can put on a check, read from their source."""

import ast
import itertools
from pathlib import Path

from rules.aegis.glossary_terms import terms_by_label
from rules.aegis.schema.tables import DrugEffect, Equipment
from rules.aegis.terms import Attribute, Cover, DrugPhase, Quirk
from rules.aegis.units.body import DrugInfluence
from rules.terms import FireMode
from tests.support.units import BOOK

ROOT = Path(__file__).parents[2]
SIGNS = ("nonzero_modifiers", "Modifier", "tuple[str, int]")
"""A function that mentions one of these makes labels."""
COMPUTED = {
    "attribute.value": list(Attribute),
    "burden.name": [load.name for load in BOOK.core.loads if load.tn or load.ap],
    "cover.label": [cover.label for cover in Cover if BOOK.core.cover[cover]],
    "each.label": [DrugInfluence("Seven", phase, DrugEffect()).label for phase in DrugPhase],
    "kit.name": [item.name for item in BOOK.gear.values() if isinstance(item, Equipment)],
    "link_states.LACE": ["Lace Interface"],
    "mode.label": [mode.label for mode in FireMode if BOOK.core.fire_modes[mode].tn],
    "Quirk.SYMPATHETIC_CASCADE.label": [Quirk.SYMPATHETIC_CASCADE.label],
    "row.name": [state.name for state in BOOK.machinery.lace.states],
    "skill.rpartition(': ')[2]": [skill.rpartition(": ")[2] for skill in BOOK.skills],
    "tag.label": [tag.label for source in BOOK.contaminants.values() for tag in source.bonuses],
    "talent.name": list(BOOK.talents),
    "which.label": [quirk.label for quirk in Quirk],
}
"""What each expression in a label can come to."""


def labels_in_rules():
    found = set(terms_by_label(BOOK))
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
    if _is_in_the_table(node):
        return True
    match node:
        case ast.Constant(value):
            return isinstance(value, str)
        case ast.IfExp(body=body):
            return _is_text(body, names)
        case ast.Name(id):
            return id in names and _is_text(names[id], names)
    return isinstance(node, ast.JoinedStr) or ast.unparse(node).endswith((".name", ".label", ".LACE", "[2]"))


def _is_in_the_table(node):
    return ast.unparse(node).startswith("labels.") and not isinstance(node, ast.IfExp)


def _spellings(node, names):
    if _is_in_the_table(node):
        return []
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
    function = next(node for node in tree.body if getattr(node, "name", "") == "card_conditions")
    for node in ast.walk(function):
        for key in node.keys if isinstance(node, ast.Dict) else [node.key] if hasattr(node, "key") else ():
            if isinstance(key, ast.Call):
                yield key.args[1].value
            elif isinstance(key, ast.Constant | ast.JoinedStr):
                parts = getattr(key, "values", [key])
                yield "".join(part.value if isinstance(part, ast.Constant) else "1" for part in parts)
