"""This module works out what some games come to, and how two settings differ."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median

from msgspec import Struct

from game.engine.bonus_progress import Grade
from game.engine.damage_record import Source
from game.lab.intervals import Estimate, mean, paired_means, paired_shares, share
from game.lab.series import Game


class Length(Struct, frozen=True):
    mean: Estimate
    median: float
    shortest: int
    longest: int


class Casualties(Struct, frozen=True):
    """These are a side's losses in a game, on average."""

    fielded: float
    fallen: Estimate


class DamageTotal(Struct, frozen=True):
    """This is what one weapon of one side did over all the games."""

    side: str | None
    weapon: str
    damage: int
    drops: int
    friendly: int
    """This is the damage that it did to its own side, which the figures above leave out."""


class BonusTotal(Struct, frozen=True):
    side: str
    title: str
    earned: int
    """Its side won this many games with it met."""


class Summary(Struct, frozen=True):
    games: int
    wins: dict[str, int]
    draws: int
    win_rates: dict[str, Estimate]
    draw_rate: Estimate
    bot_wins: dict[str, int]
    bot_win_rates: dict[str, Estimate]
    rounds: Length
    casualties: dict[str, Casualties]
    damage: list[DamageTotal]
    """These are sorted with the greatest first."""
    bonuses: list[BonusTotal]
    grades: dict[str, dict[str, int]]
    """This counts the wins at each grade, for each side that has bonuses."""


class Difference(Struct, frozen=True):
    """This is the second setting less the first, seed by seed."""

    win_rates: dict[str, Estimate]
    draw_rate: Estimate
    rounds: Estimate
    fallen: dict[str, Estimate]


def summarise(games: Sequence[Game]) -> Summary:
    """Return the summary of one game or more."""
    count, sides, rounds = len(games), games[0].bots, [game.outcome.rounds for game in games]
    wins, bot_wins = (
        Counter(each.outcome.winner for each in games),
        Counter(each.winning_bot for each in games),
    )
    return Summary(
        count,
        {side: wins[side] for side in sides},
        wins[None],
        {side: share(wins[side], count) for side in sides},
        share(wins[None], count),
        {bot: bot_wins[bot] for bot in sides.values()},
        {bot: share(bot_wins[bot], count) for bot in sides.values()},
        Length(mean(rounds), median(rounds), min(rounds), max(rounds)),
        {
            side: Casualties(
                sum(game.damage_record.fielded.get(side, 0) for game in games) / count,
                mean([game.damage_record.fallen(side) for game in games]),
            )
            for side in sides
        },
        _damage(games),
        _bonuses(games),
        {row.side: _grades(games, row.side) for row in games[0].bonuses},
    )


def _bonuses(games: Sequence[Game]) -> list[BonusTotal]:
    return [
        BonusTotal(
            row.side,
            row.title,
            sum(game.bonuses[index].met for game in games if game.outcome.winner == row.side),
        )
        for index, row in enumerate(games[0].bonuses)
    ]


def _grades(games: Sequence[Game], side: str) -> dict[str, int]:
    counts = Counter(game.grade for game in games if game.outcome.winner == side)
    return {grade.value: counts[grade] for grade in Grade}


def _damage(games: Sequence[Game]) -> list[DamageTotal]:
    damage, drops, friendly = Counter[Source](), Counter[Source](), Counter[Source]()
    for harm in (harm for game in games for harm in game.damage_record.harms):
        if harm.source.side == harm.to:
            friendly[harm.source] += harm.damage
            # A source that hurt only its own side is still listed.
            damage.setdefault(harm.source, 0)
        else:
            damage[harm.source] += harm.damage
            drops[harm.source] += harm.drops
    return [
        DamageTotal(*source, total, drops[source], friendly[source]) for source, total in damage.most_common()
    ]


def difference(first: Sequence[Game], second: Sequence[Game]) -> Difference:
    """Return how two lists of games differ, pairing the games by their places."""

    def won(side: str | None) -> Estimate:
        a, b = ([game.outcome.winner == side for game in games] for games in (first, second))
        return paired_shares(a, b)

    def moved(figure: Callable[[Game], float]) -> Estimate:
        return paired_means(list(map(figure, first)), list(map(figure, second)))

    def fell(side: str) -> Estimate:
        return moved(lambda game: game.damage_record.fallen(side))

    sides = first[0].bots
    return Difference(
        {side: won(side) for side in sides},
        won(None),
        moved(lambda game: game.outcome.rounds),
        {side: fell(side) for side in sides},
    )
