"""Rules with counters, characters and kept cards."""

import pickle
from pathlib import Path

from brownopoly import load

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_table_shows_counters_characters_and_hands():
    position = {
        "counters": {"season": 2},
        "players": [{"character": "Local", "hand": ["Stay with friends"]}, {}],
    }
    game = load(EXAMPLES / "seaside.toml").game(position=position, seed=1)
    table = pickle.loads(pickle.dumps(game)).table
    assert table.counters == {"season": 2}
    assert [(it.character, it.hand) for it in table.players] == [
        ("Local", ["Stay with friends"]),
        ("Cyclist", []),
    ]


def test_a_game_is_won_by_its_goal():
    game = load(EXAMPLES / "garden.toml").game(seed=1)
    assert [it.counters["coins"] for it in game.table.players] == [0, 1]
    winner = game.play_out("random")
    assert game.table.players[winner].counters["stars"] == 3


def test_a_verdict_has_typed_fields_for_characters_and_endings():
    verdict = load(EXAMPLES / "seaside.toml").balance(games=40, seed=1)
    assert {it.name for it in verdict.characters} == {"Carpenter", "Cyclist", "Hotelier", "Local"}
    assert "buildings ≥ 9" in [it.way for it in verdict.endings]
