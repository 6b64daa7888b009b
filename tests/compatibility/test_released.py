"""Programs and pickles that were made for a release keep working."""

import gzip
import pickle
import re
from pathlib import Path

import pytest
from brownopoly import Action, load, results

PICKLES = Path(__file__).parent / "pickles"
OPPONENTS = "random builder trader friedman collector swapper champion strategy".split()


@pytest.mark.parametrize("page", ["python", "learning"])
def test_the_released_manuals_examples_run(page, tmp_path, monkeypatch, capsys):
    text = (Path(__file__).parent / f"manual/{page}.md").read_text()
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})
    assert "builder" in capsys.readouterr().out


def stored(name):
    return pickle.loads((PICKLES / f"{name}.pickle").read_bytes())


def test_stored_rules_open_whole():
    rules = stored("rules-1")
    assert rules.to_dict()["dice"] == "2d4" and rules.odds().modal == "101524"


def test_stored_results_open_whole(tmp_path):
    everything = stored("results-1")
    assert len(everything) == 11
    for result in everything.values():
        assert repr(result) and result == pickle.loads(pickle.dumps(result))
        assert str(result) and result._repr_html_().startswith("<")
        if isinstance(result, results.Reportable):
            assert result.report(tmp_path / "report.html").read_text().startswith("<!doctype")
    assert everything["odds"].modal == "101524"
    assert everything["odds"].format("csv").startswith("index,name,probability\n0,GO,0.0278")
    assert [game.players[0].cash for game in everything["replay"].games] == [1458, 1500]
    assert everything["summary"].faults[0].message.endswith("has no effect")


def test_stored_standings_add_up_with_new_games():
    old = stored("results-1")["standings"]
    new = load("classic").play(games=range(11, 21), seed=1)
    total = old + new
    assert (total.games, total.game_numbers) == (20, [[1, 20]])
    assert total.seats[0].wins == old.seats[0].wins + new.seats[0].wins


def test_a_stored_game_goes_on():
    # Stored in the auction of Boardwalk, after the first two of three bids: 120 and 300.
    game, table = stored("game-1").values()
    assert table.decision == game.table.decision and table.deeds[1].level == 2
    game.act(Action("decline"))
    assert (game.table.deeds[39].owner, game.table.players[1].cash) == (1, 1500 - 121)


def test_stored_environments_keep_their_layouts_and_go_on():
    # Trained models depend on the names, their order and the values, while the versions are 1.
    everything = stored("envs-1")
    batch, single, aec = everything["environments"]
    assert [batch.action_names, batch.observation_names] == everything["names"]
    assert batch.step(everything["actions"])[0].tolist() == everything["observations"]
    assert [single.table.players, aec.table.players] == everything["players"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("version", [1, 2])
def test_stored_games_against_each_opponent_open_where_they_stood(version, opponent):
    packed = (PICKLES / f"opponents-{version}.pickle.gz").read_bytes()
    single, batch, game, bot, facts = pickle.loads(
        pickle.loads(gzip.decompress(packed))[opponent]
    ).values()
    found = [
        (
            table.round,
            [(player.cash, player.square) for player in table.players],
            [deed.owner for deed in table.deeds.values()],
        )
        for table in (single.table, batch.table(0), batch.table(1), game.table)
    ]
    assert found == facts
    single.step(single.action_space.sample())
    game.act(bot.decide(game.table))
