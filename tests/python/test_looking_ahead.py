"""What a searching bot uses: built-in bots as objects, play-outs and events."""

import copy
import pickle

import pytest
from brownopoly import Action, BotError, BuiltInBot, Event, InputError, load

CLASSIC = load("classic")
SEVENS = load("classic", dice=[[3], [4]])
DOOMED = {
    "players": [
        {"square": 32, "cash": 9},
        {"deeds": [{"square": 37, "hotel": True}, {"square": 39, "hotel": True}]},
    ]
}


class Delegate:
    def __init__(self):
        self.trader = BuiltInBot("trader")

    def decide(self, table, decision):
        return self.trader.decide(table, decision)


def ending(game):
    return game.table.winner, game.table.round, game.table.players


def test_a_game_ends_alike_however_its_bots_are_seated():
    stepped = CLASSIC.game(3, seed=4)
    copies = [stepped.clone() for _ in range(4)]
    trader = BuiltInBot("trader")
    while stepped.table.decision:
        stepped.act(trader.decide(stepped.table))
    assert copies[0].play_out("trader") == stepped.table.winner is not None
    copies[1].play_out([Delegate, BuiltInBot("trader"), {"trade": True}])
    copies[2].play(["trader", Delegate(), BuiltInBot()])
    trader = BuiltInBot("trader")
    while copies[3].table.decision:
        assert copies[3].table.decision.seat == 0
        copies[3].act(trader.decide(copies[3].table))
        copies[3].play([None, "trader", "trader"])
    assert [ending(game) for game in copies] == [ending(stepped)] * 4


def test_a_seed_gives_the_same_game_on_every_path():
    games = [CLASSIC.game(2, seed=7), CLASSIC.game(2, seed=7.0), CLASSIC.game(2, seed=1)]
    games[2].clone_from(CLASSIC.game(2, seed=2))
    games[2].reseed(7)
    for game in games:
        game.play_out()
    assert ending(games[0]) == ending(games[1]) == ending(games[2])


def test_a_seated_bot_repeats_no_offer():
    game = CLASSIC.game(seed=1, position={"players": [{"deeds": [37]}, {"deeds": [39]}]})
    game.play(["trader", None])
    assert game.table.offer[1].take.squares == [39]
    game.act(Action("decline"))
    for twin in (game.clone(), game):
        twin.play(["trader", None])
        assert twin.table.decision.question == "manage"


def test_worth_rent_events_and_a_tournament_from_a_table():
    game = SEVENS.game(seed=1, position=DOOMED)
    table = game.table
    assert (table.net_worth(1), table.rent(39, 7)) == (1500 + 750 + 2000, 2000)
    standings = table.play(["builder", Delegate], games=12, seed=1)
    assert [player.wins for player in standings.players] == [0, 12]
    assert table.play(games=5).seats[1].wins == 5
    game.play(["builder", "builder"])
    assert game.events[2:4] == [
        Event("moved", seat=0, square=39),
        Event("paid", payer=0, payee=1, amount=9, square=39),
    ]


def test_a_bot_observes_events_and_its_failure_is_reported():
    heard = []

    class Listener(Delegate):
        def observe(self, event):
            heard.append(event.event)

    class Deaf(Delegate):
        def observe(self, event):
            raise KeyError(event.event)

    SEVENS.play([Listener, "builder"], games=1, seed=1, position=DOOMED)
    assert heard[:5] == ["turn", "threw", "moved", "paid", "bankrupt"]
    with pytest.raises(BotError, match="game 1 of seed 1, Deaf"):
        SEVENS.play([Deaf, "builder"], games=1, seed=1)
    with pytest.raises(BotError, match="Deaf"):
        SEVENS.game(2).play_out(Deaf)


def test_a_built_in_bot_is_copied_and_pickled():
    table = CLASSIC.game(2).table
    bot = BuiltInBot({"name": "miser", "reserve": 900})
    for twin in (copy.copy(bot), copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))):
        assert (twin.name, twin.decide(table)) == ("miser", bot.decide(table))
    assert CLASSIC.play([bot, "builder"], games=2).players[0].name == "miser"


@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.play_out(["trader"] * 3),
        lambda game: game.play_out("tradr"),
        lambda game: game.play_out(7),
        lambda game: game.play("trader"),
        lambda game: game.play([Delegate, None]),
        lambda game: game.clone_from(game.table),
        lambda game: game.table.net_worth(2),
        lambda game: game.table.rent(-1, 7),
        lambda game: game.table.play(["trader"] * 3),
        lambda game: BuiltInBot().decide(game),
    ],
)
def test_a_wrong_call_is_an_input_error(call):
    with pytest.raises(InputError):
        call(CLASSIC.game(2, seed=1))


def test_each_seed_has_its_own_deal_and_a_tie_is_told_from_an_unfinished_game():
    short = load("classic-short")
    deals = [[deed.owner for deed in short.game(seed=s).table.deeds.values()] for s in (1, 2, 1)]
    assert deals[0] == deals[2] != deals[1]
    idle = load("classic", dice=[[4], [6]], ending={"rounds": 2})
    assert idle.play(games=3).ties == 3
    for max_rounds, is_tie in [(2, True), (1, False)]:
        game = idle.game(max_rounds=max_rounds)
        assert (game.play_out(), game.table.is_tie) == (None, is_tie)


def test_a_bot_sees_the_options_of_a_choice_and_who_waits():
    cut = {"text": "Mud", "jump_to": 4, "miss_turns": 2}
    board = {"dice": "1d1", "size": 9, "end": "exact", "squares": [{}, {"choose": [{}, cut]}]}
    game = load(board).game(2, seed=1)
    while game.table.decision.question != "pick":
        game.act(Action("done"))
    assert [(it.text, it.square) for it in game.table.options] == [("stay", None), ("Mud", 4)]
    game.act(Action("pick", option=1))
    assert (game.table.players[0].square, game.table.players[0].turns_to_miss) == (4, 2)


def test_a_replay_starts_where_it_is_told_and_reports_a_deadlock():
    goose = load("goose")
    assert goose.replay(b"1 2  1 1  1 2", start=[29, 49]).games[0].deadlock is True
    assert goose.replay(b"1 2  1 1  1 2", start=1).games[0].deadlock is False
    assert round(goose.reach().nobody_wins, 4) == 0.2264


def test_a_bot_sees_that_the_order_of_play_is_reversed(tmp_path):
    ring = tmp_path / "ring.toml"
    ring.write_text(
        "dice = '1d1'\nsize = 10\nmoney.start = 9\nsquares = [{}, { reverse_order = true }]"
    )
    game = load(ring).game(3, seed=1)
    assert game.table.switches == {"reversed": False}
    while game.table.mover == 0:
        game.act(Action("done"))
    assert (game.table.mover, game.table.switches) == (2, {"reversed": True})
    assert pickle.loads(pickle.dumps(game)).table.switches == {"reversed": True}
    assert CLASSIC.game(2, seed=1).table.switches == {}
