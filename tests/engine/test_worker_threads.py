import threading

from game.engine import worker_threads
from game.engine.commands import EndTurn
from game.engine.worker_threads import workers_paused
from tests.support.aegis_battle import AegisBattle


def test_only_another_thread_waits_to_make_a_plan(monkeypatch):
    monkeypatch.setattr(worker_threads, "LONGEST_PAUSE", None)
    battle = AegisBattle("a...m")
    view = battle.view(battle.to_act)
    worker = threading.Thread(target=view.changed().preview, args=[EndTurn()])
    with workers_paused():
        worker.start()
        view.preview(EndTurn())
        worker.join(0.05)
        assert worker.is_alive()
    worker.join()
