"""Ctrl-C and `SystemExit` end a call as they end any Python code."""

import faulthandler
import signal
import subprocess
import sys
import threading

import pytest
from brownopoly import envs, load

CLASSIC, EULER = load("classic"), load("euler84")


@pytest.fixture
def ctrl_c_or_deadline():
    # A job started in the background inherits an ignored SIGINT.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    # A call that does not stop would run for hours, so end the whole run instead.
    faulthandler.dump_traceback_later(60, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c_or_deadline")
@pytest.mark.parametrize(
    "call",
    [
        lambda: EULER.simulate(1e14),
        lambda: CLASSIC.play(games=1e11),
        lambda: CLASSIC.cash(turns=400),
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(call):
    # The timer's thread can only run while the call has let go of the lock.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


@pytest.mark.usefixtures("ctrl_c_or_deadline")
@pytest.mark.parametrize("threads", [1, 2])
def test_a_step_of_a_batch_stops_on_ctrl_c(threads):
    # Once the learner has bought the only deed, each game runs on for a million rounds.
    deed = {"group": "g", "price": 1, "rents": [0]}
    rules = load({"dice": [[1]], "squares": [{}, deed], "money": {"start": 10}})
    batch = envs.Batch(rules, 16384, seat=0, learn="buy", max_rounds=10**6, threads=threads)
    actions = [batch.action_names.index("buy")] * 16384
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        batch.step(actions)


THINKER = """
import signal, sys, time, brownopoly
signal.signal(signal.SIGINT, signal.default_int_handler)

class Thinker:
    def decide(self, table, decision):
        print("thinking", flush=True)
        time.sleep(0.5)
        return table.legal_actions[0]

try:
    brownopoly.load("classic").play([Thinker, "trader"], threads=int(sys.argv[1]), log=sys.argv[2])
except KeyboardInterrupt:
    sys.exit(7)
"""


@pytest.mark.usefixtures("ctrl_c_or_deadline")
@pytest.mark.parametrize("threads", ["1", "2"])
def test_ctrl_c_while_a_bot_thinks_ends_cleanly(threads, tmp_path):
    line = [sys.executable, "-c", THINKER, threads, tmp_path / "games.jsonl"]
    child = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    child.stdout.readline()
    child.send_signal(signal.SIGINT)
    assert (child.communicate()[1], child.returncode) == (b"", 7)
    assert list(tmp_path.iterdir()) == []


def test_a_bot_may_exit():
    class Quitter:
        def decide(self, table, decision):
            sys.exit(3)

    with pytest.raises(SystemExit) as caught:
        CLASSIC.play([Quitter, "trader"])
    assert caught.value.code == 3
