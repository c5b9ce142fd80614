"""Drugs between battles: doses, cravings, going without and getting clean."""

from typing import Any

from msgspec.structs import replace

from game.campaign.camp import Attempt, Camp, need
from game.campaign.state import Habit
from rules.aegis import addiction, downtime
from rules.aegis.addiction import GONE, HOOKED
from rules.aegis.drugs import drug
from rules.aegis.fieldwork import TRAUMA
from rules.aegis.marks import unmarked
from rules.aegis.muster import muster
from rules.aegis.terms import Location, Phase


def _habit(camp: Camp, id: int, name: str) -> Habit:
    return camp.state.members[id].habits.get(name, Habit())


def _set(camp: Camp, id: int, name: str, **changes: Any) -> None:
    camp.update(id, habits=camp.state.members[id].habits | {name: replace(_habit(camp, id, name), **changes)})


def _withdraw(camp: Camp, id: int, name: str, phase: Phase | None) -> None:
    others = {each: was for each, was in camp.member(id).sheet.withdrawal.items() if each != name}
    camp.mark(id, withdrawal=others | ({name: phase} if phase else {}))


def use(camp: Camp, id: int, typed: str) -> None:
    drug(camp.book, typed)
    name, member = camp.book.gear[typed].name, camp.person(id)
    need(camp.who(id).conscious, "Unconscious")
    need(name not in member.sheet.dosed, "Had it already")
    need(camp.supply(lambda item: item.name == name, id), "None left")
    habit = _habit(camp, id, name)
    camp.note(f"{member.name} {'gives in, and takes' if habit.craving else 'takes'} {name}.")
    if not (habit.craving and habit.level >= HOOKED):
        _withdraw(camp, id, name, None)
    camp.mark(id, dosed=(*member.sheet.dosed, name))
    after_dose(camp, id, name)


def after_dose(camp: Camp, id: int, name: str) -> None:
    habit, member = _habit(camp, id, name), camp.member(id)
    _set(camp, id, name, uses=habit.uses + 1, quitting=False, craving=False)
    check = addiction.addiction_check(camp.book, camp.who(id), name, habit.uses + 1, habit.craving)
    if habit.level == GONE or not check or camp.passes(Attempt(id, check)):
        return
    _reach(camp, id, name, habit.level + 1)
    if habit.level + 1 == GONE:
        _lasting_harm(camp, id, name)
        camp.note(f"{name} has lowered {member.name}'s {drug(camp.book, name).harm}, for good.")


def _lasting_harm(camp: Camp, id: int, name: str) -> None:
    harm, before, sheet = drug(camp.book, name).harm, camp.who(id), camp.member(id).sheet
    sheet = replace(sheet, attributes=sheet.attributes | {harm: addiction.worn_down(before.character[harm])})
    # Smaller pools mustn't turn an old wound into a worse one.
    pools = muster(camp.book, unmarked(sheet)).body
    wounds = {
        location: min(lost, sum(pools[location].full) - bool(before.body[location].second))
        for location, lost in sheet.wounds.items()
    }
    camp.update(id, sheet=replace(sheet, wounds=wounds))


def _reach(camp: Camp, id: int, name: str, level: int) -> None:
    _set(camp, id, name, level=level)
    title = camp.book.career.addiction.levels[level].name
    camp.note(f"{camp.member(id).name} is at Dependency {level} on {name}: {title}.")


def crave(camp: Camp, id: int, name: str) -> None:
    if _habit(camp, id, name).level and not _habit(camp, id, name).craving:
        _set(camp, id, name, craving=True)
        camp.note(f"{camp.member(id).name} craves {name}.")


def declare(camp: Camp, id: int, typed: str) -> None:
    name, member = camp.book.gear[typed].name, camp.person(id)
    habit = _habit(camp, id, name)
    need(habit.level, "Clean already")
    need(not habit.quitting, "Getting clean already")
    need(name not in member.sheet.dosed, "Has just had a dose")
    _set(camp, id, name, quitting=True)
    _withdraw(camp, id, name, addiction.withdrawal(habit.level))
    camp.note(f"{member.name} is getting clean of {name}.")


def get_clean(camp: Camp) -> None:
    quitters = [
        (id, name)
        for id, each in camp.state.people.items()
        for name, habit in each.habits.items()
        if habit.quitting
    ]
    need(quitters, "Nobody has declared that they are getting clean")
    for id, name in quitters:
        level, rules = _habit(camp, id, name).level, camp.book.career.addiction
        if level == GONE:
            others = [each for each in camp.awake() if each != id]
            medic = camp.best(
                "Supervise withdrawal", TRAUMA, rules.supervision_tn, others, camp.state.stop.facility
            )
            if not camp.passes(medic, f"for {camp.member(id).name}"):
                _shock(camp, id)
        if camp.passes(Attempt(id, addiction.clean_check(camp.book, camp.who(id), name, level))):
            _reach(camp, id, name, level - 1)
            _set(camp, id, name, quitting=level > 1, craving=False)
            _withdraw(camp, id, name, addiction.withdrawal(level - 1))
        else:
            crave(camp, id, name)


def go_without(camp: Camp, id: int) -> None:
    """As a mission starts, for each drug that someone depends on and hasn't had."""
    member = camp.member(id)
    for name, habit in member.habits.items():
        _set(camp, id, name, craving=False)
        if name in member.sheet.dosed:
            continue
        check = (
            None if habit.quitting else addiction.abstinence_check(camp.book, camp.who(id), name, habit.level)
        )
        passed = camp.passes(Attempt(id, check) if check else None)
        _withdraw(camp, id, name, phase := addiction.withdrawal(habit.level, passed))
        if phase:
            plight = "craves" if phase is Phase.CRAVING else f"is in {phase} withdrawal from"
            camp.note(f"{member.name} {plight} {name}.")
        if check and habit.level == GONE and not passed:
            _shock(camp, id)


def _shock(camp: Camp, id: int) -> None:
    points, member = camp.book.career.addiction.shock, camp.member(id)
    camp.update(id, sheet=downtime.hurt(member.sheet, camp.who(id), Location.HEAD, points))
    camp.note(f"Withdrawal shock: {member.name} takes {points} to the head.")
