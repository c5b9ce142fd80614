"""Setting out on a mission, and arriving at the next stop."""

from game.campaign import addiction, contamination, mission_setup, stop_events
from game.campaign.state import ActiveMission, MissionResult
from game.campaign.transaction import CampaignTransaction
from rules.names import match


def _on_offer(transaction: CampaignTransaction, mission: str) -> str:
    return match("mission", mission, transaction.state.missions)


def embark(transaction: CampaignTransaction, typed: str, squad: tuple[int, ...]) -> None:
    book, mission = transaction.book, _on_offer(transaction, typed)
    crews = mission_setup.crews(book, transaction.state, mission, squad)
    transaction.note(transaction.state.definition.setups[mission].scenario.name, heading=True)
    for id in transaction.state.people:
        addiction.go_without(transaction, id)
    shocked = [id for id in squad if mission_setup.unfit(book, transaction.member(id))]
    for id in shocked:
        transaction.note(f"{transaction.member(id).name} collapses, and stays behind.")
    squad = tuple(id for id in squad if id not in shocked and crews.get(id) not in shocked)
    if squad:
        transaction.change(
            active_mission=ActiveMission(
                mission, squad, {id: pilot for id, pilot in crews.items() if id in squad}
            )
        )
    else:
        move_on(transaction, mission, won=False)


def forfeit(transaction: CampaignTransaction, typed: str) -> None:
    mission = _on_offer(transaction, typed)
    transaction.note(f"{transaction.state.definition.setups[mission].scenario.name}: given up", heading=True)
    for id in transaction.state.people:
        addiction.go_without(transaction, id)
    move_on(transaction, mission, won=False)


def destination(transaction: CampaignTransaction, mission: str, won: bool) -> str:
    return transaction.state.definition.campaign.leads_to(mission, won, transaction.state.defeats + (not won))


def move_on(transaction: CampaignTransaction, mission: str, won: bool) -> None:
    state, was_inside = transaction.state, transaction.state.stop.ward
    to = destination(transaction, mission, won)
    transaction.change(
        at=to, active_mission=None, intel=False, hired=(), legs=(*state.legs, MissionResult(mission, won, to))
    )
    for id in transaction.state.people:
        transaction.update(id, trained=(), holds=transaction.member(id).holds * transaction.state.stop.ward)
        transaction.mark(id, dosed=())
    arrive(transaction, screened=not was_inside)


def arrive(transaction: CampaignTransaction, screened: bool) -> None:
    state, stop = transaction.state, transaction.state.stop
    transaction.change(day=state.day + stop.days, scenes=stop.scenes)
    if state.ending:
        return
    transaction.note(f"Day {transaction.state.day}: {stop.name}", heading=True)
    contamination.recover(transaction, stop.days)
    for id in state.people if stop.facility or stop.ward else ():
        transaction.mark(id, sprints=0)
    for id, member in enumerate(state.members) if stop.depot or stop.facility else ():
        if member.sheet.jumped:
            transaction.mark(id, jumped=0)
    if stop.ward and screened:
        contamination.screen(transaction)
    transaction.change(events=tuple(dict.fromkeys(id for id in stop.events if id not in state.answered)))
    stop_events.drop_stale(transaction)
