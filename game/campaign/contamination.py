"""Between battles, contamination is picked up, treated, and screened for at a Ward's gate."""

from game.campaign.transaction import CampaignTransaction, CheckAttempt, require
from rules.aegis.actions.skilled_work import TRAUMA
from rules.aegis.health import contamination, remedies
from rules.aegis.progression import downtime
from rules.aegis.terms import Remedy, Track

ASSESSMENT, QUARANTINE = "Held for assessment", "In quarantine"
"""Saves store these words, as a member's `holds`."""


def _stage(transaction: CampaignTransaction, id: int, track: Track) -> int:
    return transaction.state.members[id].sheet.contamination.get(track, 0)


def _set_stage(transaction: CampaignTransaction, id: int, track: Track, stage: int) -> None:
    member = transaction.member(id)
    transaction.update_member(id, sheet=downtime.at_stage(member.sheet, track, stage))
    now = (
        f"at {transaction.book.stages[track][stage - 1].label}"
        if stage
        else f"clear on the {track.label} track"
    )
    transaction.log(f"{member.name} is {now}.")
    if not stage:
        _release(transaction, id, ASSESSMENT if track is Track.SOFT else QUARANTINE)


def _affected(transaction: CampaignTransaction, track: Track) -> list[int]:
    return [id for id in transaction.state.people if _stage(transaction, id, track)]


def expose(transaction: CampaignTransaction, id: int, name: str) -> None:
    book, who = transaction.book, transaction.combatant(id)
    source = book.contaminants[name]
    if why := contamination.immunity(who, source):
        transaction.log(f"{transaction.member(id).name} is safe from {source.name}: {why}.")
        return
    roll = transaction.roll(CheckAttempt(id, contamination.exposure_check(book, who, source)))
    body = contamination.after_exposure(book, transaction.dice, who, source, roll).body
    if (stage := body.stage(source.track)) != _stage(transaction, id, source.track):
        _set_stage(transaction, id, source.track, stage)
        if source.track is Track.HARD:
            transaction.update_member(id, certified=False, clear_days=0)
        transaction.update_sheet(id, iodine=body.iodine)
        _take_ki_tablets(transaction, id)


def _take_ki_tablets(transaction: CampaignTransaction, id: int) -> None:
    """Undo someone's fresh I-131 if the company has KI Tablets. If it has none, the chance is gone."""
    member = transaction.member(id)
    if not member.sheet.iodine:
        return
    cured = contamination.after_ki_tablets(transaction.book, transaction.combatant(id))
    transaction.update_sheet(id, iodine=0)
    if transaction.use_any_kit(lambda item: Remedy.KI_TABLETS in item.remedies, id):
        transaction.log(f"{member.name} takes KI Tablets in time to undo the I-131.")
        _set_stage(transaction, id, Track.HARD, cured.body.stage(Track.HARD))
    else:
        transaction.log(f"There are no KI Tablets for {member.name}, so the I-131 stays.")


def _carries_ki_tablets(transaction: CampaignTransaction, id: int) -> bool:
    return Remedy.KI_TABLETS in remedies.on_hand(transaction.combatant(id))


def decon(transaction: CampaignTransaction) -> None:
    book, facility = transaction.book, transaction.state.stop.facility
    acute = len(book.stages[Track.SOFT])
    patients = [
        id
        for id in _affected(transaction, Track.SOFT)
        if facility or _stage(transaction, id, Track.SOFT) < acute
    ]
    require(patients or transaction.state.tainted, "Nobody here has a Soft stage that this would treat")
    require(facility or transaction.able_people(), "Nobody is fit to do it")
    for id in patients:
        medic = transaction.best_attempt(
            "Decon and rest", "Medicine", book.career.treatment.decon_tn, staff=facility
        )
        if transaction.passes(medic, f"for {transaction.member(id).name}"):
            _set_stage(transaction, id, Track.SOFT, _stage(transaction, id, Track.SOFT) - 1)
        _release(transaction, id, ASSESSMENT)
    if transaction.state.tainted:
        transaction.update_state(tainted=False)
        transaction.log("The salvage is washed down.")


def treat_hard(transaction: CampaignTransaction) -> None:
    require(transaction.state.stop.facility, "Needs a medical facility")
    require(patients := _affected(transaction, Track.HARD), "Nobody has a Hard stage")
    for id in patients:
        medic = transaction.best_attempt(
            "Treat Hard track", TRAUMA, transaction.book.career.treatment.hard_tn, staff=True
        )
        if transaction.passes(medic, f"for {transaction.member(id).name}"):
            _set_stage(transaction, id, Track.HARD, _stage(transaction, id, Track.HARD) - 1)
        transaction.update_member(id, certified=True)
        _release(transaction, id, QUARANTINE)


def _release(transaction: CampaignTransaction, id: int, hold: str) -> None:
    if hold in (member := transaction.member(id)).holds:
        transaction.update_member(id, holds=tuple(each for each in member.holds if each != hold))
        transaction.log(f"{member.name} is {transaction.member(id).held.lower() or 'cleared to enter'}.")


def flush(transaction: CampaignTransaction, id: int) -> None:
    transaction.person(id)
    require(stage := _stage(transaction, id, Track.SOFT), "No Soft stage")
    require(
        transaction.use_any_kit(lambda item: Remedy.RAD_FLUSH in item.remedies, id), "No Rad-Flush Injector"
    )
    _set_stage(transaction, id, Track.SOFT, stage - 1)


def recover(transaction: CampaignTransaction, days: int) -> None:
    """Ease the Hard track on the way to a stop: by KI Tablets at once, and then by the days that pass."""
    rules = transaction.book.career.treatment
    # Those with tablets of their own go first, so that nobody else takes them.
    for id in sorted(
        _affected(transaction, Track.HARD), key=lambda id: not _carries_ki_tablets(transaction, id)
    ):
        _take_ki_tablets(transaction, id)
    for id in _affected(transaction, Track.HARD):
        if (stage := _stage(transaction, id, Track.HARD)) <= rules.recovers_to:
            weeks, rest = divmod(transaction.member(id).clear_days + days, rules.week)
            transaction.update_member(id, clear_days=rest)
            if weeks:
                _set_stage(transaction, id, Track.HARD, max(0, stage - weeks))


def screen_at_gate(transaction: CampaignTransaction) -> None:
    """Screen the company and its salvage as it enters a Ward."""
    rules = transaction.book.career.treatment
    for id, member in transaction.state.people.items():
        soft = _stage(transaction, id, Track.SOFT)
        if 0 < soft <= rules.screened_to:
            _set_stage(transaction, id, Track.SOFT, 0)
        flags = {
            QUARANTINE: _stage(transaction, id, Track.HARD) and not member.certified,
            ASSESSMENT: soft > rules.screened_to,
        }
        transaction.update_member(id, holds=tuple(hold for hold, raised in flags.items() if raised))
        if flags[QUARANTINE]:
            transaction.log(f"The gate's sensors flag {member.name}, who is in quarantine until treated.")
        if flags[ASSESSMENT]:
            transaction.log(f"{member.name} is held at the gate until a decon scene clears them.")
    if transaction.state.tainted:
        if not transaction.passes(
            transaction.best_attempt("Wash the salvage", downtime.DECON, rules.decon_tn)
        ):
            transaction.update_state(scenes=max(0, transaction.state.scenes - 1))
            transaction.log("The gate sends the salvage round again, which costs a scene.")
        transaction.update_state(tainted=False)
