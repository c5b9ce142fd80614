"""Something follows from every contract on a frontier, whether it is won or left undone."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from game.campaign.definition import CompanyEntry, Consequence, Reward
from game.campaign.transaction import CampaignTransaction
from game.content.soldier_names import draw_names
from game.contracts.compose import Outline
from game.contracts.terms import Kind
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Availability

PRESSURE_PER_STOP = 1
SABOTAGE_RELIEF = 2


def consequences_of(
    outline: Outline, reward: Reward, sheets: Mapping[str, Sheet], draws: Random
) -> tuple[Consequence, Consequence]:
    """Return what follows if a contract is won, and if it is not. A greater threat leaves more pressure."""
    where, who, pressure = outline.location, outline.who, outline.contract.threat - 1
    match outline.contract.kind:
        case Kind.HOLD:
            won, undone = Consequence(f"{where} stands."), Consequence(f"{where} is overrun.", pressure + 1)
            if reward.allies:
                ally = replace(draws.choice(reward.allies), name=draw_names(draws, 1)[0])
                won = Consequence(
                    f"{where} sends {ally.name} ({sheets[ally.unit].name}) to the last fight.", ally=ally
                )
        case Kind.RESCUE:
            saved = CompanyEntry(outline.story.charge, who)
            won = Consequence(f"{who} ({sheets[saved.unit].name}) joins the company.", joins=saved)
            undone = Consequence(
                f"{who} dies, and the next stop has nobody for hire.", pressure, closes_recruiting=True
            )
        case Kind.SALVAGE:
            won = Consequence("The company keeps the pearls that it carries out.")
            undone = Consequence(
                f"A rival crew grows rich at {where}, and comes to the last fight.", pressure, rivals=True
            )
            if reward.machines:
                machine = draws.choice(reward.machines)
                won = Consequence(
                    f"The company also recovers a machine: {sheets[machine.unit].name}.", joins=machine
                )
        case Kind.ESCORT:
            won = Consequence(
                "The road stays open, and the next stop sells rare gear.", market=Availability.RARE
            )
            undone = Consequence(
                "The road is cut, and the next stop has no market.", pressure, closes_market=True
            )
        case Kind.HUNT:
            quarry = CompanyEntry(outline.foe.quarry, who)
            won, with_gang = Consequence(f"{who} troubles nobody again."), not sheets[quarry.unit].form
            undone = Consequence(
                f"{who} lives, and comes to the last fight.", pressure, enemy=quarry, rivals=with_gang
            )
        case Kind.SABOTAGE:
            won = Consequence(f"The Sovereign loses its hold on {where}.", -SABOTAGE_RELIEF)
            undone = Consequence(f"The Sovereign takes root at {where}.", pressure + 1)
    return won, undone


def settle(transaction: CampaignTransaction, taken: str, won: bool, to: str) -> None:
    """Apply the consequence of each contract at the stop, and forget the maps of those not taken."""
    state = transaction.state
    definition, campaign = state.definition, state.definition.campaign
    terms = {id: offer for id in state.stop.missions if (offer := campaign.missions[id].contract)}
    if not terms:
        return
    followed = tuple(each.won if won and id == taken else each.undone for id, each in terms.items())
    pressure = max(0, state.pressure + PRESSURE_PER_STOP + sum(each.pressure for each in followed))
    for each in followed:
        if each.joins and transaction.company_is_full:
            transaction.log("The company is full, and can take on nobody and nothing more.")
        elif each.joins:
            transaction.enlist(each.joins)
        else:
            transaction.log(each.text)
    if pressure != state.pressure and not campaign.stops[to].ending:
        transaction.log(f"Sovereign pressure goes from {state.pressure} to {pressure}.")
    setups = {id: each for id, each in definition.setups.items() if id == taken or id not in terms}
    transaction.update_state(
        definition=replace(definition, setups=setups),
        pressure=pressure,
        consequences=(*state.consequences, followed),
    )
