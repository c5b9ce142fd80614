"""Contamination between battles: picking it up, treating it, and the screening at a Ward's gate."""

from game.campaign.camp import Attempt, Camp, need
from rules.aegis import contamination, downtime
from rules.aegis.fieldwork import TRAUMA
from rules.aegis.terms import Remedy, Track

ASSESSMENT, QUARANTINE = "Held for assessment", "In quarantine"


def _stage(camp: Camp, id: int, track: Track) -> int:
    return camp.state.members[id].sheet.contamination.get(track, 0)


def _bring_to(camp: Camp, id: int, track: Track, stage: int) -> None:
    member = camp.member(id)
    camp.update(id, sheet=downtime.at_stage(member.sheet, track, stage))
    now = f"at {camp.book.stages[track][stage - 1].label}" if stage else f"clear on the {track.label} track"
    camp.note(f"{member.name} is {now}.")
    if not stage:
        _release(camp, id, ASSESSMENT if track is Track.SOFT else QUARANTINE)


def _affected(camp: Camp, track: Track) -> list[int]:
    return [id for id in camp.state.people if _stage(camp, id, track)]


def expose(camp: Camp, id: int, name: str) -> None:
    book, who = camp.book, camp.who(id)
    source = book.contaminants[name]
    if why := contamination.immunity(who, source):
        camp.note(f"{camp.member(id).name} is safe from {source.name}: {why}.")
        return
    roll = camp.roll(Attempt(id, contamination.exposure_check(book, who, source)))
    stage = contamination.exposed(book, camp.dice, who, source, roll).body.stage(source.track)
    if stage != _stage(camp, id, source.track):
        _bring_to(camp, id, source.track, stage)
        if source.track is Track.HARD:
            camp.update(id, certified=False, clear_days=0)


def decon(camp: Camp) -> None:
    book, facility = camp.book, camp.state.stop.facility
    acute = len(book.stages[Track.SOFT])
    patients = [id for id in _affected(camp, Track.SOFT) if facility or _stage(camp, id, Track.SOFT) < acute]
    need(patients or camp.state.tainted, "Nobody here has a Soft stage that this would treat")
    need(facility or camp.awake(), "Nobody is fit to do it")
    for id in patients:
        medic = camp.best("Decon and rest", "Medicine", book.career.treatment.decon_tn, staff=facility)
        if camp.passes(medic, f"for {camp.member(id).name}"):
            _bring_to(camp, id, Track.SOFT, _stage(camp, id, Track.SOFT) - 1)
        _release(camp, id, ASSESSMENT)
    if camp.state.tainted:
        camp.change(tainted=False)
        camp.note("The salvage is washed down.")


def treat_hard(camp: Camp) -> None:
    need(camp.state.stop.facility, "Needs a medical facility")
    need(patients := _affected(camp, Track.HARD), "Nobody has a Hard stage")
    for id in patients:
        medic = camp.best("Treat Hard track", TRAUMA, camp.book.career.treatment.hard_tn, staff=True)
        if camp.passes(medic, f"for {camp.member(id).name}"):
            _bring_to(camp, id, Track.HARD, _stage(camp, id, Track.HARD) - 1)
        camp.update(id, certified=True)
        _release(camp, id, QUARANTINE)


def _release(camp: Camp, id: int, hold: str) -> None:
    if hold in (member := camp.member(id)).holds:
        camp.update(id, holds=tuple(each for each in member.holds if each != hold))
        camp.note(f"{member.name} is {camp.member(id).held.lower() or 'cleared to enter'}.")


def flush(camp: Camp, id: int) -> None:
    camp.person(id)
    need(stage := _stage(camp, id, Track.SOFT), "No Soft stage")
    need(camp.supply(lambda item: Remedy.RAD_FLUSH in item.remedies, id), "No Rad-Flush Injector")
    _bring_to(camp, id, Track.SOFT, stage - 1)


def recover(camp: Camp, days: int) -> None:
    rules = camp.book.career.treatment
    for id in _affected(camp, Track.HARD):
        if (stage := _stage(camp, id, Track.HARD)) <= rules.recovers_to:
            weeks, rest = divmod(camp.member(id).clear_days + days, rules.week)
            camp.update(id, clear_days=rest)
            if weeks:
                _bring_to(camp, id, Track.HARD, max(0, stage - weeks))


def screen(camp: Camp) -> None:
    """On entering a Ward."""
    rules = camp.book.career.treatment
    for id, member in camp.state.people.items():
        soft = _stage(camp, id, Track.SOFT)
        if 0 < soft <= rules.screened_to:
            _bring_to(camp, id, Track.SOFT, 0)
        flags = {
            QUARANTINE: _stage(camp, id, Track.HARD) and not member.certified,
            ASSESSMENT: soft > rules.screened_to,
        }
        camp.update(id, holds=tuple(hold for hold, raised in flags.items() if raised))
        if flags[QUARANTINE]:
            camp.note(f"The gate's sensors flag {member.name}, who is in quarantine until treated.")
        if flags[ASSESSMENT]:
            camp.note(f"{member.name} is held at the gate until a decon scene clears them.")
    if camp.state.tainted:
        if not camp.passes(camp.best("Wash the salvage", downtime.DECON, rules.decon_tn)):
            camp.change(scenes=max(0, camp.state.scenes - 1))
            camp.note("The gate sends the salvage round again, which costs a scene.")
        camp.change(tainted=False)
