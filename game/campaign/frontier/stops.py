"""This module draws a frontier's stops, and fills each with contracts, recruits and events on arrival."""

from random import Random

from msgspec.structs import replace

from game.campaign import stop_events
from game.campaign.definition import CampaignDefinition, CompanyEntry, Frontier
from game.campaign.frontier import finale, offers
from game.campaign.transaction import CampaignTransaction, sheet_for

RECRUITS = 3
SECOND_EVENT_CHANCE = 0.4
TRAIT_EVENT_WEIGHT = 3
"""An event about someone in the company is this many times as likely as another."""


def with_drawn_stops(definition: CampaignDefinition, seed: int) -> CampaignDefinition:
    """Return a frontier with places drawn between its first stop and its last."""
    campaign = definition.campaign
    assert campaign.frontier is not None
    drawn = Random(f"{seed} places").sample(campaign.frontier.places, len(campaign.frontier.threats) - 1)
    first, *rest = campaign.stops.items()
    between = [(f"{campaign.start}/{number}", place) for number, place in enumerate(drawn, 1)]
    return replace(definition, campaign=replace(campaign, stops=dict([first, *between, *rest])))


def fill_stop(transaction: CampaignTransaction) -> None:
    """Make what the stop at which the company has arrived has to offer."""
    state, book = transaction.state, transaction.book
    definition, campaign, stop = state.definition, state.definition.campaign, state.stop
    frontier, draws = campaign.frontier, Random(f"{state.seed} stop {len(state.results)}")
    assert frontier is not None
    if state.at == campaign.route[-1]:
        made = [finale.make(book, state, frontier.finale, draws)]
    else:
        made = offers.make(book, state, frontier, draws)
    latest = state.consequences[-1] if state.consequences else ()
    market = next((each.market for each in latest if each.market), stop.market)
    hiring = not any(each.closes_recruiting for each in latest)
    stop = replace(
        stop,
        missions=tuple(each.id for each in made),
        market=None if any(each.closes_market for each in latest) else market,
        recruits=(stop.recruits or _recruits(transaction, frontier, draws)) if hiring else (),
        events=(*stop.events, *_events(transaction, frontier, draws)),
    )
    campaign = replace(
        campaign,
        stops=campaign.stops | {state.at: stop},
        missions=campaign.missions | {each.id: each.mission for each in made},
    )
    setups = definition.setups | {each.id: each.setup for each in made}
    sheets = {unit: sheet for each in made for unit, sheet in each.setup.sheets.items()} | definition.sheets
    transaction.update_state(definition=replace(definition, campaign=campaign, setups=setups, sheets=sheets))


def _recruits(
    transaction: CampaignTransaction, frontier: Frontier, draws: Random
) -> tuple[CompanyEntry, ...]:
    state, recruits = transaction.state, []
    others = [each.sheet for each in state.members]
    for entry in draws.sample(frontier.recruits, min(RECRUITS, len(frontier.recruits))):
        others.append(sheet_for(state.definition, entry, draws, others))
        recruits.append(replace(entry, name=others[-1].name))
    return tuple(recruits)


def _events(transaction: CampaignTransaction, frontier: Frontier, draws: Random) -> list[str]:
    """Draw one or two of the events that could happen here, and that no stop has for its own."""
    state, campaign = transaction.state, transaction.state.definition.campaign
    listed = {id for stop in (*campaign.stops.values(), *frontier.places) for id in stop.events}
    weights = {
        id: TRAIT_EVENT_WEIGHT if event.trait else 1
        for id, event in campaign.events.items()
        if id not in listed and event.ward in (None, state.stop.ward) and event.pressure <= state.pressure
        if not event.trait or stop_events.holders(transaction, event.trait)
    }
    drawn, wanted = list[str](), 1 + (draws.random() < SECOND_EVENT_CHANCE) - len(state.stop.events)
    while weights and len(drawn) < wanted:
        drawn += draws.choices(list(weights), list(weights.values()))
        del weights[drawn[-1]]
    return drawn
