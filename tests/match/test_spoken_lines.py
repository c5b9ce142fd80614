from msgspec.structs import replace

from game.api import Battle, hire, load_scenario
from game.engine.commands import Attack, EndTurn, Treat
from game.engine.events import Progressed, RoundBegan
from game.match.spoken_lines import Chatter, Occasion, lines_for
from tests.support.aegis_battle import BOTH, AegisBattle
from tests.support.units import sheet


def remarks(battle, side="blue"):
    return list(filter(None, map(Chatter(side).hear, battle.history(side))))


def said(field, side="blue"):
    return [(field.view(None).units[each.speaker].name, each.occasion) for each in remarks(field, side)]


def test_nobody_speaks_of_an_enemy_that_is_unseen():
    field = AegisBattle("a.#..m").turn_of("a")
    field.play(EndTurn())
    assert not remarks(field)


def test_a_shot_brings_contact_then_a_kill_and_the_nearest_friend_calls_the_fallen_by_callsign():
    frail = replace(sheet(FOR=1), callsign="Moth")
    field = AegisBattle("a....m.p.n", typing_dice=BOTH, a=sheet("Anti-Material", AGI=10), m=frail).turn_of(
        "a"
    )
    field.play(Attack(field["m"].id), 10, 10)
    assert said(field) == [("a", Occasion.CONTACT), ("a", Occasion.KILL)]
    assert said(field, "red")[-1] == ("p", Occasion.FALL)
    assert "Moth" in remarks(field, "red")[-1].text


def test_a_medic_speaks_on_saving_someone():
    field = AegisBattle(
        "ad.#.m", typing_dice=BOTH, a="medic", forces_of={"d": {"casualty": True, "dying": True}}
    ).turn_of("a")
    field.play(Treat(field["d"].id), 9, 9)
    assert said(field) == [("a", Occasion.RESCUE)]


def test_only_the_sides_own_objective_is_spoken_of_and_chimera_say_nothing():
    field = AegisBattle("a.#..m", m="stalker")
    blue, red = (Chatter(side, field.history(side)) for side in ("blue", "red"))
    assert blue.hear(Progressed("red", "", 1, 1, "")) is red.hear(Progressed("red", "", 1, 1, "")) is None
    assert blue.hear(Progressed("blue", "", 1, 2, "")) is None
    assert blue.hear(Progressed("blue", "", 2, 2, "")).occasion is Occasion.OBJECTIVE


def test_an_occasion_is_spoken_of_once_a_round_and_no_line_comes_again_until_all_have():
    chatter, heard = Chatter("blue", AegisBattle("a.#..m").history("blue")), []
    for round in range(len(lines_for(Occasion.OBJECTIVE))):
        chatter.hear(RoundBegan(round + 2))
        heard.append(chatter.hear(Progressed("blue", "", 1, 1, "")).text)
        assert chatter.hear(Progressed("blue", "", 1, 1, "")) is None
    assert sorted(heard) == sorted(lines_for(Occasion.OBJECTIVE))


def test_a_whole_battle_has_a_few_lines_and_a_resumed_one_goes_on_with_the_same():
    battle = Battle(load_scenario("ward-duel"), seed=1)
    bots = {side: hire("greedy", side, seed=1) for side in ("kestrel", "jackal")}
    while side := battle.to_act:
        battle.apply(bots[side].decide(battle.view(side)))
    whole, history = remarks(battle, "kestrel"), list(battle.history("kestrel"))
    assert Occasion.HURT in {each.occasion for each in [*whole, *remarks(battle, "jackal")]}
    assert 2 <= len(whole) <= 2 * battle.outcome.rounds
    half = len(history) // 2
    later = list(filter(None, map(Chatter("kestrel", history[:half]).hear, history[half:])))
    assert later and later == whole[-len(later) :]
