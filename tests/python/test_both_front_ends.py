"""A request gives one answer through the command line and through Python."""

import dataclasses
import inspect
import json
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import brownopoly
import pytest
from brownopoly import load

EXAMPLES = Path(__file__).parents[2] / "examples"
CLASSIC, EULER = load("classic"), load("euler84")
UR = load("ur").changed(tokens=3)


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
        for key in data.keys() - {"fingerprint", "rent_words", "par_parts", "interrupted", "valid"}:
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
    "solve ur --set tokens=3 --position ur-table.toml --throw 2": lambda: UR.solve(
        position=EXAMPLES / "ur-table.toml", throw=2
    ),
    "play mensch --games 9 --seed 1": lambda: load("mensch").play(games=9, seed=1),
    "cash classic --rolls 5": lambda: CLASSIC.cash(rolls=5),
    "value classic": CLASSIC.value,
    "diagnose student-counts.txt": lambda: EULER.diagnose(EXAMPLES / "student-counts.txt"),
    "replay contest-sample.txt --trace": lambda: load("brownopoly").replay(
        EXAMPLES / "contest-sample.txt", trace=True
    ),
    "play classic --players random,saver.toml --games 9 --seed 1": lambda: CLASSIC.play(
        ["random", EXAMPLES / "saver.toml"], games=9, seed=1
    ),
    "play classic --position endgame.toml --games 9 --seed 1": lambda: CLASSIC.play(
        position=EXAMPLES / "endgame.toml", games=9, seed=1
    ),
    "simulate euler84 --until-ranked 2 --tolerance 0.001 --per turn --top 2 --threads 1 --seed 2": (
        lambda: EULER.simulate(until_ranked=2, tolerance=1e-3, per="turn", top=2, threads=1, seed=2)
    ),
    "play classic --players champion,swapper,collector --seating all --games 6 --seed 1": (
        lambda: CLASSIC.play("champion,swapper,collector", seating="all", games=6, seed=1)
    ),
    "advise classic --position table.toml --give Illinois --take Tennessee --cash -50 --with Bob "
    "--games 40 --seed 1": lambda: CLASSIC.advise(
        EXAMPLES / "table.toml", give="Illinois", take=[18], cash=-50, with_=2, games=40, seed=1
    ),
    "balance classic --players trader --games 9 --seconds-per-turn 12.5 --seed 1": (
        lambda: CLASSIC.balance(players=["trader"], games=9, seconds_per_turn=12.5, seed=1)
    ),
    "balance goose --rounds 12 --keep starts --vary squares.58.jump_to=0..9 --games 9 --seed 1": (
        lambda: load("goose").balance(
            rounds=12, keep="starts", vary={"squares.58.jump_to": range(10)}, games=9, seed=1
        )
    ),
    "balance classic --seats 2..3 --seconds throw=20,card=5 --games 9 --seed 1": (
        lambda: CLASSIC.balance(seats=(2, 3), seconds={"throw": 20, "card": 5}, games=9, seed=1)
    ),
    "advise classic --position table.toml --about turn --games 8 --seed 1": (
        lambda: CLASSIC.advise(EXAMPLES / "table.toml", about="turn", games=8, seed=1)
    ),
    f"print ur -o {os.devnull} --paper a3 --board-cm 30 --parts board,tokens": lambda: UR.changed(
        tokens=7
    ).print(os.devnull, paper="a3", board_cm=30, parts="board,tokens"),
    "cash classic --turns 2": lambda: CLASSIC.cash(turns=2),
    "value classic --against classic-uk": lambda: CLASSIC.value(against=load("classic-uk")),
    "play classic --first-game 4 --games 3 --max-rounds 9 --audit --seed 1": lambda: CLASSIC.play(
        games=range(4, 7), max_rounds=9, audit=True, seed=1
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


def test_a_saved_solution_serves_only_its_own_rules(tmp_path):
    small, path = UR.changed(tokens=2), tmp_path / "ur.solution"
    solved = small.solve(output=path)
    assert small.solve(solution=path).seat_wins == solved.seat_wins
    games = small.play(["perfect", "random"], solution=path, games=400, seed=1)
    assert games.players[0].win_rate > 0.55
    with pytest.raises(brownopoly.InputError, match="other rules"):
        UR.solve(solution=path)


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


def test_a_game_is_exported_and_keeps_its_pictures_through_a_change(tmp_path):
    CLASSIC.export("sheet", tmp_path / "game.xlsx")
    assert brownopoly.import_board(tmp_path / "game.xlsx").odds().modal == CLASSIC.odds().modal
    load("pig").export("tabletop", tmp_path / "table", address="https://example.org/pig")
    saved = (tmp_path / "table" / "pig-table.json").read_text()
    assert "https://example.org/pig/pig-table-board.png" in saved
    (tmp_path / "mine.toml").write_text("extends = 'goose'\nimage = 'table/pig-table.png'")
    kit = load(tmp_path / "mine.toml").changed(players=3).print(tmp_path / "kit.pdf")
    assert kit.players == 3
    assert "table/pig-table.png" in kit.notes[0]


# What Python says another way, or leaves to the result.
ONLY_FLAGS = {"help", "format", "set", "unset", "dice", "rules", "report", "output", "first_game"}
ONLY_FLAGS_OF = {
    "compare": {"with"},
    "generate": {"threads"},
    "replay": {"expect", "threads"},
    "simulate": {"no_simd"},
}


def test_every_flag_is_a_keyword():
    listed = command("--help")[0].split("Commands:")[1].split("Options:")[0]
    names = set(re.findall(r"^  (\w+)", listed, re.MULTILINE))
    names -= {"rules", "completions", "man", "help"}
    assert len(names) >= 13
    for name in names:
        flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(f"{name} -h")[0], re.MULTILINE)
        wanted = {flag.replace("-", "_") for flag in flags} - ONLY_FLAGS
        keywords = {it.rstrip("_") for it in inspect.signature(getattr(CLASSIC, name)).parameters}
        assert wanted - keywords == ONLY_FLAGS_OF.get(name, set()), name


REFUSALS = {
    "reach classic --to Bordwalk": lambda: CLASSIC.reach("Bordwalk"),
    "play classic --max-rounds 1e10": lambda: CLASSIC.play(max_rounds=1e10),
    "compare classic --sweep jail.fine=1": lambda: CLASSIC.compare(sweep=("jail.fine", [1])),
    "compare classic --with players=9": lambda: CLASSIC.compare({"players": 9}),
    "compare classic --sweep size=900000,900001,900002": lambda: CLASSIC.compare(
        sweep=("size", [900000, 900001, 900002])
    ),
    "board classic -o map.jpg": lambda: CLASSIC.board("map.jpg"),
}


@pytest.mark.parametrize("line", REFUSALS)
def test_each_refusal_is_the_commands_too(line):
    with pytest.raises(brownopoly.BrownopolyError) as caught:
        REFUSALS[line]()
    assert f"error: {caught.value}\n" == command(line)[1]


def test_a_report_takes_the_options_of_play(tmp_path):
    flags = "--position endgame.toml --games 9 --max-rounds 5 --audit --threads 1 --seed 1"
    command(f"report classic -o {tmp_path}/theirs.html {flags}")
    options = dict(games=9, max_rounds=5, audit=True, threads=1, seed=1)
    ours = CLASSIC.report(tmp_path / "ours.html", position=EXAMPLES / "endgame.toml", **options)
    # Only the command's page ends with its command line.
    theirs = (tmp_path / "theirs.html").read_text()
    findings = re.search(r"<p[^>]*>In 9 games.*?</p>", theirs)[0]
    assert findings in ours.read_text()
