"""This module puts a spell's numbers into words, so that no text can fall behind the tables."""

from rules.aetherfall.book import Book
from rules.aetherfall.tables import Charm, SpellEffect
from rules.aetherfall.terms import Tier
from rules.caches import bounded_cache


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _join_applicable(phrases: dict[str, object]) -> str:
    return ", ".join(words for words, holds in phrases.items() if holds)


def describe_charm(charm: Charm) -> str:
    stats_by_value = {
        value: [stat for stat in charm.rolls if charm.rolls[stat] == value] for value in charm.rolls.values()
    }
    roll_changes = {
        f"{_signed(value)} to {' and '.join(stats)} rolls": value for value, stats in stats_by_value.items()
    }
    limits = (" from missiles" if charm.missiles_only else "") + (", once" if charm.one_hit else "")
    tiers = "tier" if charm.numbs == 1 else "tiers"
    return _join_applicable(
        {
            **{f"{stat} {_signed(value)}": value for stat, value in charm.stats.items()},
            **roll_changes,
            f"casting {_signed(charm.casting)}": charm.casting,
            f"defence {_signed(charm.defence)}": charm.defence,
            f"Reliability {_signed(charm.reliability)}": charm.reliability,
            f"+{charm.soak} soak": charm.soak,
            f"ignores {charm.numbs} wound {tiers}": charm.numbs,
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


def describe_effect(effect: SpellEffect) -> str:
    charm = effect.charm
    rounds = charm.rounds if charm else None
    times = f"×{charm.times}" if charm and charm.times > 1 else ""
    words = _join_applicable(
        {
            f"{effect.damage} damage": effect.damage,
            f"heals {effect.heals}": effect.heals,
            f"restores {effect.restores} EP": effect.restores,
            f"costs {effect.tires} EP": effect.tires,
            f"back {effect.pushes} m": effect.pushes,
            "prone": effect.floors,
            "may floor": effect.may_floor,
            "disarms": effect.disarms,
            f"{effect.delays} slower": effect.delays,
            f"ends {Tier(min(max(effect.dispels, 1), len(Tier))).label} magic": effect.dispels,
            f"concentration at {_signed(effect.jolts)}": effect.jolts,
            describe_charm(charm) if charm else "": charm,
            f"{rounds}{times} rounds": rounds,
            "for good": charm and charm.lasting,
            f"{effect.radius:g} m radius": effect.radius,
            "in a line": effect.line,
            f"and {effect.others} nearby": effect.others,
            "their own spells end": effect.unravels,
            "v BR": effect.resisted,
            "v casting": effect.countered,
            "on the patient": effect.on_subject,
        }
    )
    return words or "no effect"


@bounded_cache(128)
def describe_spell(book: Book, name: str) -> str:
    spell = book.spells[name]
    return " ".join(
        f"{tier.label}: {describe_effect(each)}." for tier, each in zip(Tier, spell.tiers, strict=True)
    )
