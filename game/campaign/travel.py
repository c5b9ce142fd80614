"""The company sets out on a mission, and arrives at the next stop."""

from game.campaign import addiction, contamination, mission_setup, stop_events
from game.campaign.frontier import consequences, stops
from game.campaign.state import ActiveMission, MissionResult
from game.campaign.transaction import CampaignTransaction
from game.engine.bonus_progress import Grade
from rules.names import known_spelling


def _find_offered_mission(transaction: CampaignTransaction, mission: str) -> str:
    return known_spelling("mission", mission, transaction.state.missions)


def embark(transaction: CampaignTransaction, name: str, squad: tuple[int, ...]) -> None:
    book, mission = transaction.book, _find_offered_mission(transaction, name)
    crews = mission_setup.crews(book, transaction.state, mission, squad)
    transaction.log(transaction.state.definition.setups[mission].scenario.name, heading=True)
    for id in transaction.state.people:
        addiction.go_without(transaction, id)
    shocked = [id for id in squad if mission_setup.unfit_reason(book, transaction.member(id))]
    for id in shocked:
        transaction.log(f"{transaction.member(id).name} collapses, and stays behind.")
    squad = tuple(id for id in squad if id not in shocked and crews.get(id) not in shocked)
    if squad:
        transaction.update_state(
            active_mission=ActiveMission(
                mission, squad, {id: pilot for id, pilot in crews.items() if id in squad}
            )
        )
    else:
        move_on(transaction, mission, won=False)


def forfeit(transaction: CampaignTransaction, name: str) -> None:
    mission = _find_offered_mission(transaction, name)
    transaction.log(f"{transaction.state.definition.setups[mission].scenario.name}: given up", heading=True)
    for id in transaction.state.people:
        addiction.go_without(transaction, id)
    move_on(transaction, mission, won=False)


def destination(transaction: CampaignTransaction, mission: str, won: bool) -> str:
    return transaction.state.definition.campaign.leads_to(mission, won, transaction.state.defeats + (not won))


def move_on(transaction: CampaignTransaction, mission: str, won: bool, grade: Grade | None = None) -> None:
    state, was_inside = transaction.state, transaction.state.stop.ward
    to = destination(transaction, mission, won)
    consequences.settle(transaction, mission, won, to)
    transaction.update_state(
        at=to,
        active_mission=None,
        intel=False,
        hired=(),
        results=(*state.results, MissionResult(mission, won, to, grade)),
    )
    for id in transaction.state.people:
        transaction.update_member(
            id, trained=(), holds=transaction.member(id).holds if transaction.state.stop.ward else ()
        )
        transaction.update_sheet(id, dosed=())
    arrive(transaction, screened=not was_inside)


def arrive(transaction: CampaignTransaction, screened: bool) -> None:
    if transaction.state.definition.campaign.frontier and not transaction.state.ending:
        stops.fill_stop(transaction)
    state, stop = transaction.state, transaction.state.stop
    driven = stop.days > 0 and any(each.sheet.vehicle and not each.wrecked for each in state.present.values())
    transaction.update_state(day=state.day + stop.days, scenes=stop.scenes + driven)
    if state.ending:
        return
    transaction.log(f"Day {transaction.state.day}: {stop.name}", heading=True)
    if driven:
        transaction.log("Driving here has saved time for one more scene.")
    contamination.recover(transaction, stop.days)
    if stop.facility or stop.ward:
        for id in state.people:
            transaction.update_sheet(id, sprints=0)
    if stop.depot or stop.facility:
        for id, member in enumerate(state.members):
            if member.sheet.jumped:
                transaction.update_sheet(id, jumped=0)
    if stop.ward and screened:
        contamination.screen_at_gate(transaction)
    transaction.update_state(
        pending_events=tuple(dict.fromkeys(id for id in stop.events if id not in state.answered_events))
    )
    stop_events.drop_stale_events(transaction)
