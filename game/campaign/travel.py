"""Setting out on a mission, and arriving at the next stop."""

from game.campaign import events, exposure, fielding, habits
from game.campaign.camp import Camp
from game.campaign.state import Leg, Sortie
from rules.names import match


def _on_offer(camp: Camp, mission: str) -> str:
    return match("mission", mission, camp.state.missions)


def embark(camp: Camp, typed: str, squad: tuple[int, ...]) -> None:
    book, mission = camp.book, _on_offer(camp, typed)
    crews = fielding.crews(book, camp.state, mission, squad)
    camp.note(camp.state.saga.setups[mission].scenario.name, heading=True)
    for id in camp.state.people:
        habits.go_without(camp, id)
    shocked = [id for id in squad if fielding.unfit(book, camp.member(id))]
    for id in shocked:
        camp.note(f"{camp.member(id).name} collapses, and stays behind.")
    squad = tuple(id for id in squad if id not in shocked and crews.get(id) not in shocked)
    if squad:
        camp.change(sortie=Sortie(mission, squad, {id: pilot for id, pilot in crews.items() if id in squad}))
    else:
        move_on(camp, mission, won=False)


def forfeit(camp: Camp, typed: str) -> None:
    mission = _on_offer(camp, typed)
    camp.note(f"{camp.state.saga.setups[mission].scenario.name}: given up", heading=True)
    for id in camp.state.people:
        habits.go_without(camp, id)
    move_on(camp, mission, won=False)


def destination(camp: Camp, mission: str, won: bool) -> str:
    return camp.state.saga.campaign.leads_to(mission, won, camp.state.defeats + (not won))


def move_on(camp: Camp, mission: str, won: bool) -> None:
    state, was_inside = camp.state, camp.state.stop.ward
    to = destination(camp, mission, won)
    camp.change(at=to, sortie=None, intel=False, hired=(), legs=(*state.legs, Leg(mission, won, to)))
    for id in camp.state.people:
        camp.update(id, trained=(), holds=camp.member(id).holds * camp.state.stop.ward)
        camp.mark(id, dosed=())
    arrive(camp, screened=not was_inside)


def arrive(camp: Camp, screened: bool) -> None:
    state, stop = camp.state, camp.state.stop
    camp.change(day=state.day + stop.days, scenes=stop.scenes)
    if state.ending:
        return
    camp.note(f"Day {camp.state.day}: {stop.name}", heading=True)
    exposure.recover(camp, stop.days)
    for id in state.people if stop.facility or stop.ward else ():
        camp.mark(id, sprints=0)
    for id, member in enumerate(state.members) if stop.depot or stop.facility else ():
        if member.sheet.jumped:
            camp.mark(id, jumped=0)
    if stop.ward and screened:
        exposure.screen(camp)
    camp.change(events=tuple(dict.fromkeys(id for id in stop.events if id not in state.answered)))
    events.drop_stale(camp)
