"""These functions handle drugs between battles: doses, cravings, going without and getting clean."""

from typing import Any

from msgspec.structs import replace

from game.campaign.state import DrugHistory
from game.campaign.transaction import CampaignTransaction, CheckAttempt, require
from rules.aegis.actions.skilled_work import TRAUMA
from rules.aegis.health import addiction
from rules.aegis.health.addiction import GONE, HOOKED
from rules.aegis.health.drugs import drug
from rules.aegis.mustering.lasting_effects import without_lasting_effects
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression import downtime
from rules.aegis.terms import DrugPhase, Location


def _history(transaction: CampaignTransaction, id: int, name: str) -> DrugHistory:
    return transaction.state.members[id].drug_histories.get(name, DrugHistory())


def _update_history(transaction: CampaignTransaction, id: int, name: str, **changes: Any) -> None:
    transaction.update_member(
        id,
        drug_histories=transaction.state.members[id].drug_histories
        | {name: replace(_history(transaction, id, name), **changes)},
    )


def _set_withdrawal(transaction: CampaignTransaction, id: int, name: str, phase: DrugPhase | None) -> None:
    others = {each: was for each, was in transaction.member(id).sheet.withdrawal.items() if each != name}
    transaction.update_sheet(id, withdrawal=others | ({name: phase} if phase else {}))


def take_dose(transaction: CampaignTransaction, id: int, drug_name: str) -> None:
    drug(transaction.book, drug_name)
    name, member = transaction.book.gear[drug_name].name, transaction.person(id)
    require(transaction.combatant(id).conscious, "Unconscious")
    require(name not in member.sheet.dosed, "Had it already")
    require(transaction.use_any_kit(lambda item: item.name == name, id), "None left")
    history = _history(transaction, id, name)
    transaction.log(f"{member.name} {'gives in, and takes' if history.craving else 'takes'} {name}.")
    if not (history.craving and history.level >= HOOKED):
        _set_withdrawal(transaction, id, name, None)
    transaction.update_sheet(id, dosed=(*member.sheet.dosed, name))
    after_dose(transaction, id, name)


def after_dose(transaction: CampaignTransaction, id: int, name: str) -> None:
    """Count a dose, and make the Addiction check that it calls for."""
    history, member = _history(transaction, id, name), transaction.member(id)
    _update_history(transaction, id, name, uses=history.uses + 1, quitting=False, craving=False)
    check = addiction.addiction_check(
        transaction.book, transaction.combatant(id), name, history.uses + 1, history.craving
    )
    if history.level == GONE or not check or transaction.passes(CheckAttempt(id, check)):
        return
    _set_dependency(transaction, id, name, history.level + 1)
    if history.level + 1 == GONE:
        _inflict_lasting_harm(transaction, id, name)
        transaction.log(f"{name} has lowered {member.name}'s {drug(transaction.book, name).harm}, for good.")


def _inflict_lasting_harm(transaction: CampaignTransaction, id: int, name: str) -> None:
    harm, before, sheet = (
        drug(transaction.book, name).harm,
        transaction.combatant(id),
        transaction.member(id).sheet,
    )
    sheet = replace(
        sheet, attributes=sheet.attributes | {harm: addiction.after_lasting_harm(before.character[harm])}
    )
    # Smaller pools mustn't turn an old wound into a worse one.
    pools = build_combatant(transaction.book, without_lasting_effects(sheet)).body
    wounds = {
        location: min(lost, sum(pools[location].full) - bool(before.body[location].second))
        for location, lost in sheet.wounds.items()
    }
    transaction.update_member(id, sheet=replace(sheet, wounds=wounds))


def _set_dependency(transaction: CampaignTransaction, id: int, name: str, level: int) -> None:
    _update_history(transaction, id, name, level=level)
    title = transaction.book.career.addiction.levels[level].name
    transaction.log(f"{transaction.member(id).name} is at Dependency {level} on {name}: {title}.")


def crave(transaction: CampaignTransaction, id: int, name: str) -> None:
    if _history(transaction, id, name).level and not _history(transaction, id, name).craving:
        _update_history(transaction, id, name, craving=True)
        transaction.log(f"{transaction.member(id).name} craves {name}.")


def declare_quitting(transaction: CampaignTransaction, id: int, drug_name: str) -> None:
    name, member = transaction.book.gear[drug_name].name, transaction.person(id)
    history = _history(transaction, id, name)
    require(history.level, "Clean already")
    require(not history.quitting, "Getting clean already")
    require(name not in member.sheet.dosed, "Has just had a dose")
    _update_history(transaction, id, name, quitting=True)
    _set_withdrawal(transaction, id, name, addiction.withdrawal(history.level))
    transaction.log(f"{member.name} is getting clean of {name}.")


def get_clean(transaction: CampaignTransaction) -> None:
    quitters = [
        (id, name)
        for id, each in transaction.state.people.items()
        for name, history in each.drug_histories.items()
        if history.quitting
    ]
    require(quitters, "Nobody has declared that they are getting clean")
    for id, name in quitters:
        level, rules = _history(transaction, id, name).level, transaction.book.career.addiction
        if level == GONE:
            others = [each for each in transaction.able_people() if each != id]
            medic = transaction.best_attempt(
                "Supervise withdrawal", TRAUMA, rules.supervision_tn, others, transaction.state.stop.facility
            )
            if not transaction.passes(medic, f"for {transaction.member(id).name}"):
                _inflict_shock(transaction, id)
        if transaction.passes(
            CheckAttempt(id, addiction.clean_check(transaction.book, transaction.combatant(id), name, level))
        ):
            _set_dependency(transaction, id, name, level - 1)
            _update_history(transaction, id, name, quitting=level > 1, craving=False)
            _set_withdrawal(transaction, id, name, addiction.withdrawal(level - 1))
        else:
            crave(transaction, id, name)


def go_without(transaction: CampaignTransaction, id: int) -> None:
    """Start a mission without each drug that someone depends on and hasn't had."""
    member = transaction.member(id)
    for name, history in member.drug_histories.items():
        _update_history(transaction, id, name, craving=False)
        if name in member.sheet.dosed:
            continue
        check = (
            None
            if history.quitting
            else addiction.abstinence_check(transaction.book, transaction.combatant(id), name, history.level)
        )
        passed = transaction.passes(CheckAttempt(id, check) if check else None)
        _set_withdrawal(transaction, id, name, phase := addiction.withdrawal(history.level, passed))
        if phase:
            symptom = "craves" if phase is DrugPhase.CRAVING else f"is in {phase} withdrawal from"
            transaction.log(f"{member.name} {symptom} {name}.")
        if check and history.level == GONE and not passed:
            _inflict_shock(transaction, id)


def _inflict_shock(transaction: CampaignTransaction, id: int) -> None:
    points, member = transaction.book.career.addiction.shock, transaction.member(id)
    transaction.update_member(
        id, sheet=downtime.hurt(member.sheet, transaction.combatant(id), Location.HEAD, points)
    )
    transaction.log(f"Withdrawal shock: {member.name} takes {points} to the head.")
