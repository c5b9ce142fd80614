"""Drugs between battles: doses, cravings, going without and getting clean."""

from typing import Any

from msgspec.structs import replace

from game.campaign.state import DrugHistory
from game.campaign.transaction import CampaignTransaction, CheckAttempt, need
from rules.aegis.actions.skilled_work import TRAUMA
from rules.aegis.health import addiction
from rules.aegis.health.addiction import GONE, HOOKED
from rules.aegis.health.drugs import drug
from rules.aegis.progression import downtime
from rules.aegis.terms import Location, Phase
from rules.aegis.units.lasting_effects import unmarked
from rules.aegis.units.muster import muster


def _habit(transaction: CampaignTransaction, id: int, name: str) -> DrugHistory:
    return transaction.state.members[id].habits.get(name, DrugHistory())


def _set(transaction: CampaignTransaction, id: int, name: str, **changes: Any) -> None:
    transaction.update(
        id,
        habits=transaction.state.members[id].habits
        | {name: replace(_habit(transaction, id, name), **changes)},
    )


def _withdraw(transaction: CampaignTransaction, id: int, name: str, phase: Phase | None) -> None:
    others = {each: was for each, was in transaction.member(id).sheet.withdrawal.items() if each != name}
    transaction.mark(id, withdrawal=others | ({name: phase} if phase else {}))


def use(transaction: CampaignTransaction, id: int, typed: str) -> None:
    drug(transaction.book, typed)
    name, member = transaction.book.gear[typed].name, transaction.person(id)
    need(transaction.who(id).conscious, "Unconscious")
    need(name not in member.sheet.dosed, "Had it already")
    need(transaction.supply(lambda item: item.name == name, id), "None left")
    habit = _habit(transaction, id, name)
    transaction.note(f"{member.name} {'gives in, and takes' if habit.craving else 'takes'} {name}.")
    if not (habit.craving and habit.level >= HOOKED):
        _withdraw(transaction, id, name, None)
    transaction.mark(id, dosed=(*member.sheet.dosed, name))
    after_dose(transaction, id, name)


def after_dose(transaction: CampaignTransaction, id: int, name: str) -> None:
    habit, member = _habit(transaction, id, name), transaction.member(id)
    _set(transaction, id, name, uses=habit.uses + 1, quitting=False, craving=False)
    check = addiction.addiction_check(
        transaction.book, transaction.who(id), name, habit.uses + 1, habit.craving
    )
    if habit.level == GONE or not check or transaction.passes(CheckAttempt(id, check)):
        return
    _reach(transaction, id, name, habit.level + 1)
    if habit.level + 1 == GONE:
        _lasting_harm(transaction, id, name)
        transaction.note(f"{name} has lowered {member.name}'s {drug(transaction.book, name).harm}, for good.")


def _lasting_harm(transaction: CampaignTransaction, id: int, name: str) -> None:
    harm, before, sheet = drug(transaction.book, name).harm, transaction.who(id), transaction.member(id).sheet
    sheet = replace(sheet, attributes=sheet.attributes | {harm: addiction.worn_down(before.character[harm])})
    # Smaller pools mustn't turn an old wound into a worse one.
    pools = muster(transaction.book, unmarked(sheet)).body
    wounds = {
        location: min(lost, sum(pools[location].full) - bool(before.body[location].second))
        for location, lost in sheet.wounds.items()
    }
    transaction.update(id, sheet=replace(sheet, wounds=wounds))


def _reach(transaction: CampaignTransaction, id: int, name: str, level: int) -> None:
    _set(transaction, id, name, level=level)
    title = transaction.book.career.addiction.levels[level].name
    transaction.note(f"{transaction.member(id).name} is at Dependency {level} on {name}: {title}.")


def crave(transaction: CampaignTransaction, id: int, name: str) -> None:
    if _habit(transaction, id, name).level and not _habit(transaction, id, name).craving:
        _set(transaction, id, name, craving=True)
        transaction.note(f"{transaction.member(id).name} craves {name}.")


def declare(transaction: CampaignTransaction, id: int, typed: str) -> None:
    name, member = transaction.book.gear[typed].name, transaction.person(id)
    habit = _habit(transaction, id, name)
    need(habit.level, "Clean already")
    need(not habit.quitting, "Getting clean already")
    need(name not in member.sheet.dosed, "Has just had a dose")
    _set(transaction, id, name, quitting=True)
    _withdraw(transaction, id, name, addiction.withdrawal(habit.level))
    transaction.note(f"{member.name} is getting clean of {name}.")


def get_clean(transaction: CampaignTransaction) -> None:
    quitters = [
        (id, name)
        for id, each in transaction.state.people.items()
        for name, habit in each.habits.items()
        if habit.quitting
    ]
    need(quitters, "Nobody has declared that they are getting clean")
    for id, name in quitters:
        level, rules = _habit(transaction, id, name).level, transaction.book.career.addiction
        if level == GONE:
            others = [each for each in transaction.awake() if each != id]
            medic = transaction.best(
                "Supervise withdrawal", TRAUMA, rules.supervision_tn, others, transaction.state.stop.facility
            )
            if not transaction.passes(medic, f"for {transaction.member(id).name}"):
                _shock(transaction, id)
        if transaction.passes(
            CheckAttempt(id, addiction.clean_check(transaction.book, transaction.who(id), name, level))
        ):
            _reach(transaction, id, name, level - 1)
            _set(transaction, id, name, quitting=level > 1, craving=False)
            _withdraw(transaction, id, name, addiction.withdrawal(level - 1))
        else:
            crave(transaction, id, name)


def go_without(transaction: CampaignTransaction, id: int) -> None:
    """As a mission starts, for each drug that someone depends on and hasn't had."""
    member = transaction.member(id)
    for name, habit in member.habits.items():
        _set(transaction, id, name, craving=False)
        if name in member.sheet.dosed:
            continue
        check = (
            None
            if habit.quitting
            else addiction.abstinence_check(transaction.book, transaction.who(id), name, habit.level)
        )
        passed = transaction.passes(CheckAttempt(id, check) if check else None)
        _withdraw(transaction, id, name, phase := addiction.withdrawal(habit.level, passed))
        if phase:
            plight = "craves" if phase is Phase.CRAVING else f"is in {phase} withdrawal from"
            transaction.note(f"{member.name} {plight} {name}.")
        if check and habit.level == GONE and not passed:
            _shock(transaction, id)


def _shock(transaction: CampaignTransaction, id: int) -> None:
    points, member = transaction.book.career.addiction.shock, transaction.member(id)
    transaction.update(id, sheet=downtime.hurt(member.sheet, transaction.who(id), Location.HEAD, points))
    transaction.note(f"Withdrawal shock: {member.name} takes {points} to the head.")
