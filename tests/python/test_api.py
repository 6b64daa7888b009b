"""The package against published figures and hand calculations."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

import brownopoly
import numpy
import pandas
import pytest
from brownopoly import Action, Bundle, load

EXAMPLES = Path(__file__).parents[2] / "examples"
CLASSIC, EULER = load("classic"), load("euler84")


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


def test_errors_have_their_classes():
    with pytest.raises(brownopoly.RulesError, match="did you mean `players`"):
        load(EXAMPLES / "faulty.toml")
    with pytest.raises(brownopoly.InputError, match="give `to=`"):
        CLASSIC.reach()

    with pytest.raises(brownopoly.TooLargeError):
        EULER.changed(size=5000).odds(fractions=True)
    with pytest.raises(OSError, match="cannot read"):
        EULER.diagnose("missing.csv")
    with pytest.raises(ValueError, match="per must be `roll` or `turn`, not `Turn`"):
        EULER.odds(per="Turn")
    with pytest.raises(ValueError, match="top must be 1 or more"):
        EULER.odds(top=0)
    with pytest.raises(ValueError, match="rolls must be a whole number"):
        EULER.simulate(1.5)
    with pytest.warns(UserWarning, match="has no effect"):
        load("euler84", dice="1d6")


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


def test_output_files_have_the_commands_guards(tmp_path):
    mine, base = tmp_path / "mine.toml", tmp_path / "base.toml"
    mine.write_text("extends = 'base.toml'")
    base.write_text("extends = 'classic'")
    rules = load(mine).changed(dice="2d4")
    writers = [
        rules.board,
        rules.simulate(1000).report,
        lambda path: rules.report(path, games=2),
        lambda path: rules.play(games=2, log=path),
    ]
    writers.append(copy.deepcopy(rules).board)
    private = tmp_path / "private"
    private.touch(0o600)
    for write in writers:
        for path in (mine, base, tmp_path / "map.jpg", f"{tmp_path}/nodir/"):
            with pytest.raises(brownopoly.FileError, match="cannot write"):
                write(path)
        write(private)
        assert private.stat().st_mode & 0o777 == 0o600 and private.stat().st_size > 1000
    with pytest.raises(brownopoly.FileError, match="writes that file"):
        rules.play(games=2, log=private).report(private)
    assert (mine.read_text(), len(list(tmp_path.iterdir()))) == ("extends = 'base.toml'", 3)


def test_games_and_tables_pickle():
    game = CLASSIC.game(seed=1)
    for _ in range(50):
        game.act(game.table.legal_actions[-1])
    twin, table = pickle.loads(pickle.dumps((game, game.table)))
    assert (table.decision, table.deeds) == (game.table.decision, game.table.deeds)
    for _ in range(200):
        for either in (game, twin):
            either.act(either.table.legal_actions[0])
    assert twin.table.players == game.table.players != table.players


@pytest.mark.skipif(numpy.__version__ < "2", reason="asarray has no `copy` before NumPy 2")
def test_numpys_conventions_hold():
    with pytest.raises(ValueError, match="copy"):
        numpy.asarray(EULER.odds(), copy=False)
    plain = EULER.simulate(1000, seed=1, top=2, tolerance=0.5)
    assert plain == EULER.simulate(
        numpy.float32(1000), seed=numpy.uint8(1), top=numpy.int64(2), tolerance=numpy.float32(0.5)
    )
    assert EULER.odds(from_=numpy.int64(3), fractions=numpy.True_).from_ == 3
    game = CLASSIC.game(numpy.int64(2), seed=numpy.int64(1), max_rounds=numpy.int32(5))
    assert len(game.table.imagine(numpy.int64(1)).table.players) == 2
    for wrong in (-1, 0.5, float("nan"), float("inf"), 2**64, "1"):
        with pytest.raises(brownopoly.InputError, match="seed must be a whole number"):
            EULER.simulate(1000, seed=wrong)
        with pytest.raises(brownopoly.InputError, match="seed must be a whole number"):
            game.table.imagine(wrong)


def test_a_position_and_a_strategy_may_be_dicts():
    position = {"to_move": 2, "players": [{"cash": 5, "deeds": ["Boardwalk"]}, {"square": 7}]}
    table = CLASSIC.game(position=position).table
    assert (table.mover, table.players[0].cash, table.deeds[39].owner) == (1, 5, 0)
    saver = {"name": "saver", "trade": True, "reserve_percent": 30}
    from_dict, from_file = (
        CLASSIC.play([strategy, "builder"], games=9, seed=1, position=position)
        for strategy in (saver, EXAMPLES / "saver.toml")
    )
    assert from_dict == from_file


def test_plain_text_display_is_short():
    results = [CLASSIC.value(), CLASSIC.odds(against=EULER), CLASSIC.board(), CLASSIC.game()]
    results += [CLASSIC.cash(turns=9), CLASSIC.compare({"jail.fine": 0}, games=9)]
    assert max(len(repr(result)) for result in results) < 400
    assert "modal='102400'" in repr(EULER.odds())


def test_a_fault_has_its_span():
    with pytest.raises(brownopoly.RulesError) as caught:
        load(EXAMPLES / "faulty.toml")
    fault = pickle.loads(pickle.dumps(caught.value)).faults[0]
    assert (fault.line, fault.column, fault.end_column, fault.is_warning) == (3, 1, 7, False)


def test_pandas_objects_are_read_whole():
    import pandas

    rules = brownopoly.load("classic")
    squares = rules.simulate(rolls=200_000, seed=1).squares
    counts = [square.count for square in squares]
    names = [square.name for square in squares]
    shares = [count / 200_000 for count in counts]
    frame = pandas.DataFrame({"name": names, "count": counts})
    for table in (
        frame,
        frame.reset_index(),
        frame.sort_values("count"),
        pandas.Series(counts, index=names),
        pandas.Series(counts),
    ):
        diagnosis = rules.diagnose(table)
        assert [square.observed for square in diagnosis.squares] == shares
    with pytest.raises(brownopoly.InputError, match="null"):
        rules.diagnose(pandas.Series([None, *counts[1:]], index=names))

    files = rules.diagnose_all([counts, "no table"]).files
    assert (files[0].verdict, files[1].verdict) == ("consistent", None)
    assert "no table was found" in files[1].error

    sheet = pandas.DataFrame({"Feld": ["Los", "Zoll"], "Betrag": [None, 1200]})
    with pytest.raises(brownopoly.RulesError, match=r'the keys \["Feld", "Betrag"\]'):
        brownopoly.import_board(sheet)
    town = brownopoly.import_board(sheet, column={"Feld": "name", "Betrag": "tax"})
    assert "pay = 1200" in town.to_toml()


def test_the_changes_of_a_balance_can_be_applied(tmp_path):
    race = brownopoly.load("snakes-and-ladders")
    balanced = race.balance(rounds=15, games=9, output=tmp_path / "short.toml")
    assert balanced.met and balanced.before.median_rounds > 20
    assert race.changed(balanced.overrides) == brownopoly.load(tmp_path / "short.toml")
    with pytest.raises(brownopoly.InputError, match="lowest and highest"):
        race.balance(rounds=15, vary={"start": 5})
