"""A spell's numbers as words, so that no text can fall behind the tables."""

from rules.aetherfall.tables import Charm, Spell, Working
from rules.aetherfall.terms import Tier


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _those(phrases: dict[str, object]) -> str:
    return ", ".join(words for words, holds in phrases.items() if holds)


def charm_words(charm: Charm) -> str:
    alike = {
        value: [stat for stat in charm.rolls if charm.rolls[stat] == value] for value in charm.rolls.values()
    }
    burdens = {f"{_signed(value)} to {' and '.join(stats)} rolls": value for value, stats in alike.items()}
    limits = " from missiles" * charm.missiles_only + ", once" * charm.one_hit
    return _those(
        {
            **{f"{stat} {_signed(value)}": value for stat, value in charm.stats.items()},
            **burdens,
            f"casting {_signed(charm.casting)}": charm.casting,
            f"defence {_signed(charm.defence)}": charm.defence,
            f"Reliability {_signed(charm.reliability)}": charm.reliability,
            f"+{charm.soak} soak": charm.soak,
            f"ignores {charm.numbs} wound tier{'s' * (charm.numbs != 1)}": charm.numbs,
            f"stops {charm.absorbs}{limits}": charm.absorbs,
            f"next attack +{charm.amplifies}": charm.amplifies,
            f"next hit taken +{charm.exposes}": charm.exposes,
            "can't cast": charm.silences,
            "guns dead": charm.kills_guns,
            "all tech dead": charm.kills_tech,
            "can't act": charm.holds,
            "can't be hurt": charm.shelters,
            f"senses life to {charm.senses:g} m": charm.senses,
            f"senses magic to {charm.detects:g} m": charm.detects,
        }
    )


def working_words(working: Working) -> str:
    charm = working.charm
    words = _those(
        {
            f"{working.damage} damage": working.damage,
            f"heals {working.heals}": working.heals,
            f"restores {working.restores} EP": working.restores,
            f"costs {working.tires} EP": working.tires,
            f"back {working.pushes} m": working.pushes,
            "prone": working.floors,
            "may floor": working.may_floor,
            "disarms": working.disarms,
            f"{working.delays} slower": working.delays,
            f"ends {Tier(min(max(working.dispels, 1), len(Tier))).label} magic": working.dispels,
            f"concentration at {_signed(working.jolts)}": working.jolts,
            charm_words(charm) if charm else "": charm,
            f"{charm and charm.rounds}{f'×{charm.times}' if charm and charm.times > 1 else ''} rounds": charm
            and charm.rounds,
            "for good": charm and charm.lasting,
            f"{working.radius:g} m radius": working.radius,
            "in a line": working.line,
            f"and {working.others} nearby": working.others,
            "their own spells end": working.unravels,
            "v BR": working.resisted,
            "v casting": working.countered,
            "on the patient": working.on_subject,
        }
    )
    return words or "no effect"


def spell_words(spell: Spell) -> str:
    return " ".join(
        f"{tier.label}: {working_words(each)}." for tier, each in zip(Tier, spell.tiers, strict=True)
    )
