"""The package against the command line, published figures and hand calculations."""

import dataclasses
import faulthandler
import json
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import brownopoly
import numpy
import pandas
import pytest
from brownopoly import Action, Bundle, load

EXAMPLES = Path(__file__).parents[2] / "examples"
CLASSIC, EULER = load("classic"), load("euler84")


def command(line):
    done = subprocess.run(
        [sys.executable, "-m", "brownopoly", *line.split()],
        capture_output=True,
        text=True,
        cwd=EXAMPLES,
    )
    return done.stdout, done.stderr


def assert_holds(value, data):
    """Every key of the JSON is a field of the result."""
    if dataclasses.is_dataclass(value):
        for key in data.keys() - {"fingerprint", "rent_words", "interrupted", "valid"}:
            assert_holds(getattr(value, "from_" if key == "from" else key), data[key])
    elif isinstance(value, list):
        for item, item_data in zip(value, data, strict=True):
            assert_holds(item, item_data)
    else:
        assert value == data


CALLS = {
    "rules check classic": CLASSIC.check,
    "odds classic --per turn --after 2 --from Boardwalk --fractions --top 2": lambda: CLASSIC.odds(
        per="turn", after=2, from_="Boardwalk", fractions=True, top=2
    ),
    "odds classic --against euler84": lambda: CLASSIC.odds(against=EULER),
    "simulate euler84 --rolls 1e5 --seed 1": lambda: EULER.simulate(1e5, seed=1),
    "reach classic --to 39 --from 3": lambda: CLASSIC.reach(39, from_=3),
    "cash classic --rolls 5": lambda: CLASSIC.cash(rolls=5),
    "value classic": CLASSIC.value,
    "diagnose student-counts.txt": lambda: EULER.diagnose(EXAMPLES / "student-counts.txt"),
    "replay contest-sample.txt --trace": lambda: load("brownopoly").replay(
        EXAMPLES / "contest-sample.txt", trace=True
    ),
    "play classic --players random,cautious.toml --games 9 --seed 1": lambda: CLASSIC.play(
        ["random", EXAMPLES / "cautious.toml"], games=9, seed=1
    ),
    "play classic --position endgame.toml --games 9 --seed 1": lambda: CLASSIC.play(
        position=EXAMPLES / "endgame.toml", games=9, seed=1
    ),
    "compare classic --sweep jail.fine=0,99 --games 9 --seed 1": lambda: CLASSIC.compare(
        sweep=("jail.fine", [0, 99]), games=9, seed=1
    ),
}


@pytest.mark.parametrize("line", CALLS)
def test_each_method_gives_its_commands_answer(line):
    result = pickle.loads(pickle.dumps(CALLS[line]()))
    assert str(result) == command(line)[0]
    assert_holds(result, json.loads(command(f"{line} --format json")[0]))
    assert result._repr_html_().startswith("<")


def test_texts_and_files_are_the_commands_too(tmp_path):
    assert EULER.export("prism") == command("export euler84 --to prism")[0]
    assert str(CLASSIC.board(tmp_path / "map.svg")) == command("board classic")[0]
    assert "Boardwalk" in (tmp_path / "map.svg").read_text()
    assert "between bots" in CLASSIC.report(tmp_path / "all.html", games=9).read_text()
    assert "exact odds" in EULER.simulate(1000).report(tmp_path / "one.html").read_text()
    contest = load("brownopoly")
    log = contest.generate(games=40, seed=1)
    assert log == command("generate --games 40 --seed 1")[0]
    wrong = str(contest.changed(jail={"fine": 0}).replay(log))
    assert contest.expect(log, wrong).mistakes[0].id == "fine-forgotten"
    CLASSIC.play(games=2, log=tmp_path / "games.jsonl")
    assert len(CLASSIC.replay(tmp_path / "games.jsonl").games) == 2
    assert len(list(tmp_path.iterdir())) == 4


def test_rules_come_from_a_preset_a_path_a_string_or_a_dict():
    assert load("euler84", dice="2d4").odds().modal == "101524"
    harbour = load(EXAMPLES / "harbour.toml")
    for same in (
        load(harbour.to_toml()),
        load(harbour.to_dict()),
        pickle.loads(pickle.dumps(harbour)),
    ):
        assert same.odds() == harbour.odds()
    changed = CLASSIC.changed(
        {"jail.fine": numpy.int64(7)},
        doubles={"jail_after": None},
        squares={"St. James Place": {"price": 1}},
    ).to_dict()
    assert (changed["jail"]["fine"], changed["doubles"], changed["squares"][16]["price"]) == (
        7,
        {"roll_again": True},
        1,
    )
    jail = load("classic", {"jail": {"fine": 10}}, jail={"leave": "roll"}).to_dict()["jail"]
    assert (jail["fine"], jail["leave"]) == (10, "roll") and load(CLASSIC.to_dict()) == CLASSIC
    assert "euler84" in brownopoly.presets() and "dice" in brownopoly.schema()["properties"]


def test_results_and_counts_meet_numpy_and_pandas():
    assert numpy.asarray(EULER.odds())[10] == pytest.approx(0.062422364669, abs=1e-12)
    counts = pandas.DataFrame(EULER.simulate(1e5, seed=1).squares).set_index("name")["count"]
    for form in (counts, counts.to_numpy(), list(counts), dict(enumerate(counts.to_numpy()))):
        assert EULER.diagnose(form).verdict == "consistent"


def test_neither_numpy_nor_pandas_is_needed():
    code = "import sys, brownopoly; brownopoly.load('classic').odds()\n"
    code += "assert not {'numpy', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_errors_have_the_command_lines_messages():
    with pytest.raises(brownopoly.RulesError, match="did you mean `players`"):
        load(EXAMPLES / "faulty.toml")
    with pytest.raises(brownopoly.InputError) as caught:
        CLASSIC.reach("Bordwalk")
    assert str(caught.value) in command("reach classic --to Bordwalk")[1]
    with pytest.raises(brownopoly.TooLargeError):
        EULER.changed(size=5000).odds(fractions=True)
    with pytest.raises(OSError, match="cannot read"):
        EULER.diagnose("missing.csv")
    with pytest.raises(ValueError, match="rolls must be a whole number"):
        EULER.simulate(1.5)
    with pytest.warns(UserWarning, match="has no effect"):
        load("euler84", dice="1d6")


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
@pytest.mark.parametrize("call", [lambda: EULER.simulate(1e14), lambda: CLASSIC.play(games=1e11)])
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(call):
    # The timer's thread can only run while the call has let go of the lock.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


class First:
    def decide(self, table, decision):
        return table.legal_actions[0]


def test_a_python_bot_plays_against_the_built_in_ones():
    standings = CLASSIC.play([First, "builder"], games=6, seed=1, audit=True)
    assert [player.name for player in standings.players] == ["First", "builder"]
    assert standings.players[1].wins > standings.players[0].wins
    assert CLASSIC.play([First(), "builder"], games=6, seed=1, threads=2) == standings


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (lambda: 1 / 0, brownopoly.BotError, ZeroDivisionError),
        (lambda: "done", brownopoly.BotError, TypeError),
        (lambda: Action("dance"), brownopoly.BotError, brownopoly.InputError),
        (lambda: Action("buy"), brownopoly.InputError, type(None)),
    ],
)
def test_a_bots_failure_names_its_game_and_seed(answer, error, cause):
    class Faulty:
        def decide(self, table, decision):
            return answer()

    with pytest.raises(error, match="game 5 of seed 9, Faulty") as caught:
        CLASSIC.play([Faulty, "builder"], games=range(5, 8), seed=9)
    assert isinstance(caught.value.__cause__, cause)


def test_a_game_is_stepped_and_cloned():
    game = CLASSIC.game(position=EXAMPLES / "endgame.toml", seed=1)
    before = game.clone()
    assert Action("lift", square=28) in game.table.legal_actions
    with pytest.raises(brownopoly.InputError, match="not the player's"):
        game.act(Action("mortgage", square=5))
    game.act(Action("offer", to=0, give=Bundle(cash=300), take=Bundle(squares=[5])))
    assert (game.table.decision.question, game.table.offer[1].give.cash) == ("trade", 300)
    game.act(Action("accept"))
    assert (game.table.deeds[5].owner, [player.cash for player in game.table.players]) == (
        1,
        [720, 600],
    )
    assert before.table.deeds[5].owner == 0
    twins = [game, game.clone()]
    for twin in twins:
        while twin.table.decision:
            twin.act(twin.table.legal_actions[0])
    assert twins[0].table.players == twins[1].table.players
    assert game.table.players[1 - game.table.winner].bankrupt


def test_a_board_comes_from_a_spreadsheet():
    with pytest.warns(UserWarning, match="only a blank card"):
        board = brownopoly.import_board(EXAMPLES / "lagoon/board.csv")
    assert board == load(EXAMPLES / "lagoon/board.toml")
    with pytest.warns(UserWarning, match="nothing draws"), pytest.warns(match="leads nowhere"):
        based = brownopoly.import_board("name\nGo\nJail\n", base=EULER, dice="2d3")
    assert (based.size, based.to_dict()["dice"]) == (2, "2d3")
    with pytest.raises(brownopoly.RulesError, match="not a whole number"):
        brownopoly.import_board("name,tax\nToll,1.5\n")
