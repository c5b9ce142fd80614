"""A battle. Commands go in and events come out, through `battle.Battle`."""
