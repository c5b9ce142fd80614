"""Stores a battle's snapshot and reads it back."""

import msgspec

from game.engine.battle import Snapshot
from game.rulesets import ruleset_for


def through_json(snapshot):
    types = ruleset_for(snapshot.setup).stored_types
    kind = Snapshot[types.listing, types.command, types.entity, types.offer]
    return msgspec.json.decode(msgspec.json.encode(snapshot), type=kind)
