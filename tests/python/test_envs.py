"""The learning environments."""

import multiprocessing
import pickle
import re
from pathlib import Path

import learn
import numpy as np
import pytest
from brownopoly import InputError, envs, load
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

ROOT = Path(__file__).parents[2]
BOARDS = ["classic", "classic-speed", "goose", "mensch", str(ROOT / "examples/harbour.toml")]


def any_allowed(masks, random):
    return (masks * (1 + random.random(masks.shape))).argmax(-1)


def named(env, observation):
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def town(**keys):
    """Every throw is 1, so the first player is offered Mill and the second pays its rent."""
    street = {"group": "red", "price": 100, "rents": [50, 90]}
    squares = [{}, street | {"name": "Mill"}, {}, {}, {}, street | {"name": "Dam"}]
    keys |= {"money": {"start": 1000}, "groups": {"red": {"house_cost": 50}}}
    return load({"dice": [[1]], "players": 2, "squares": squares} | keys)


# PettingZoo's tests advise against masks in observations, other than in its own games.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("board", BOARDS)
def test_the_checks_of_pettingzoo_and_gymnasium_pass(board):
    api_test(envs.aec(board, 3, max_rounds=40), num_cycles=300)
    seed_test(lambda: envs.aec(board, 3, max_rounds=40), num_cycles=100)
    check_env(envs.single(board, ["trader"] * 2, max_rounds=40, render_mode="ansi"))


@pytest.mark.parametrize("board", BOARDS)
def test_a_batch_does_not_depend_on_threads_or_on_being_pickled(board):
    random = np.random.default_rng(1)
    one, two = (envs.Batch(board, 40, seed=5, threads=n, max_rounds=15) for n in (1, 2))
    masks, ends = one.reset()[1], 0
    for step in range(80):
        two = pickle.loads(pickle.dumps(two)) if step == 33 else two
        actions = any_allowed(masks, random)
        results = one.step(actions)
        assert all(map(np.array_equal, results, two.step(actions)))
        observations, masks, _, terminated, truncated = results
        assert masks.any(1).all() and np.abs(observations).max() <= 1
        ends += (terminated | truncated).sum()
    assert ends >= 40 and np.array_equal(one.final_observations, two.final_observations)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_batch_with_threads_goes_on_in_a_forked_process():
    batch = envs.Batch("classic", 40, seed=5, threads=3)
    actions = batch.step(batch.reset()[1].argmax(1))[1].argmax(1)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(batch.step(actions)), daemon=True)
    child.start()
    assert all(map(np.array_equal, results.get(timeout=60), batch.step(actions)))


def test_only_a_sample_of_the_space_is_drawn_again_when_the_game_has_moved_on():
    env = envs.single(town(), ["builder"], seat=0)
    env.reset(seed=1)
    sample = env.action_space.sample()
    while (
        not any(ends := env.step(env.action_names.index("buy"))[2:4]) and env.action_masks()[sample]
    ):
        pass
    assert not any(ends)
    with pytest.raises(InputError, match="mask does not allow"):
        env.step(int(sample))
    env.step(sample)


def test_an_illegal_action_names_its_game_and_changes_nothing():
    batch, untouched = (envs.Batch("classic", 4, seed=5) for _ in range(2))
    masks, random, game = batch.reset()[1], np.random.default_rng(1), 3
    for _ in range(60):
        actions = any_allowed(masks, random)
        for wrong in (*np.flatnonzero(~masks[3]), -1, masks.shape[1], 10**6):
            with pytest.raises(InputError, match=f"row 3 .*game {game} of seed 5"):
                batch.step(np.append(actions[:3], wrong))
        results = batch.step(actions)
        assert all(map(np.array_equal, results, untouched.step(actions)))
        _, masks, _, terminated, truncated = results
        game += 4 * int(terminated[3] or truncated[3])


def test_observations_are_seen_from_the_own_seat_and_worth_is_rewarded():
    env = envs.aec(town(), reward="worth")
    env.reset(seed=1)
    first = named(env, env.observe("player_0")["observation"])
    assert (first["question.is_buy"], first["player_0.is_on_1"], first["player_0.cash"]) == (
        1,
        1,
        0.5,
    )
    assert not env.observe("player_1")["action_mask"].any()
    env.step(env.action_names.index("buy"))
    second = named(env, env.observe("player_1")["observation"])
    assert (second["player_0.owns_1"], second["player_1.owns_1"]) == (0, 1)
    # The rent of 50 makes it 1,050 to 950.
    assert env.rewards == pytest.approx({"player_0": 0.025, "player_1": -0.025}, abs=1e-6)


def test_a_win_pays_one_and_the_round_limit_truncates():
    won = envs.Batch(town(ending={"rounds": 3}), 1, ["builder"], seed=1, seat=0)
    cut = envs.Batch(town(), 1, ["builder"], seed=1, seat=0, max_rounds=3)
    for batch, outcome in [(won, [1, True, False]), (cut, [0, False, True])]:
        opening = batch.reset()[0]
        observations, _, *results = batch.step(np.array([batch.action_names.index("buy")]))
        assert [result[0] for result in results] == outcome
        assert np.array_equal(observations, opening)
        assert named(batch, batch.final_observations[0])["player_0.owns_1"] == 1


def test_a_helper_answers_what_is_not_learnt_and_sales_are_masked_unless_asked_for():
    def offered(**options):
        batch = envs.Batch("classic", 16, seed=1, **options)
        random, masks, seen = np.random.default_rng(1), batch.reset()[1], set()
        for _ in range(40):
            managing = masks[masks[:, 0]] if "voluntary_sales" in options else masks
            seen |= {batch.action_names[at].rstrip("_0123456789") for at in managing.nonzero()[1]}
            masks = batch.step(any_allowed(masks, random))[1]
        return seen

    assert offered(learn="buy") == {"buy", "decline"}
    assert offered(learn=["jail"]) == {"roll", "pay_fine", "use_card"}
    assert "mortgage" in offered(voluntary_sales=True) - offered(voluntary_sales=False)


def test_a_game_starts_from_a_position_and_is_drawn_and_pickled():
    position = ROOT / "examples/table.toml"
    env = envs.single("classic", position=position, render_mode="ansi")
    env.reset(seed=1)
    assert env.table.deeds == load("classic").game(position=position, seed=1).table.deeds
    assert "Player 1: $780, in jail" in env.render() and "<svg" in env.board()._repr_html_()
    env.step(env.action_masks().argmax())
    copy, action = pickle.loads(pickle.dumps(env)), env.action_masks().argmax()
    assert np.array_equal(env.step(action)[0], copy.step(action)[0])


def test_a_batch_goes_on_though_its_question_is_rare():
    batch = envs.Batch("classic", 4, seed=1, learn="shortage", max_rounds=17)
    masks = batch.reset()[1]
    for _ in range(5):
        masks = batch.step(masks.argmax(1))[1]
    assert masks.any(1).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learn": ["buying"]}, "no kind of question"),
        ({"learn": "shortage", "max_rounds": 1}, "hardly ever ask"),
        ({"rounds": 5}, "no option"),
        ({"seat": 4}, "0 to 3"),
        ({"size": 0}, "takes 1 to"),
        ({"size": 10**7}, "takes 1 to"),
        ({"reward": "cash"}, "worth"),
        ({"opponents": ["trdaer"]}, "trader"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        envs.Batch("classic", **options)


def test_a_policy_plays_in_a_tournament_as_it_would_in_its_environment():
    rules = town(ending={"rounds": 3})
    env = envs.single(rules, ["builder"])
    buy = env.action_names.index("buy")
    # Whoever sits first buys Mill, and wins by its rent.
    standings = rules.play([env.bot(lambda *_: buy, "buyer"), "builder"], games=10, seed=1)
    assert (standings.players[0].name, standings.players[0].wins) == ("buyer", 5)
    with pytest.raises(InputError, match="mask does not allow"):
        rules.play([env.bot(lambda *_: 0), "builder"], games=2, seed=1)


@pytest.mark.long
def test_the_example_learns():
    untrained, trained = learn.main(updates=200, games=1500, seed=1)
    assert trained > untrained + 0.06


def test_the_manuals_page_runs():
    text = (ROOT / "docs/guides/train-a-learner.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    exec("\n".join(block for block in blocks if "sb3_contrib" not in block), {})


def test_an_action_space_is_pickled_without_its_environment():
    env = envs.single("classic")
    env.reset(seed=1)
    packed = pickle.dumps(env.action_space)
    assert len(packed) < 2000 and pickle.loads(packed).n == env.action_space.n
    copy = pickle.loads(pickle.dumps(env))
    assert all(copy.action_masks()[copy.action_space.sample()] for _ in range(20))


def test_a_pickle_needs_neither_the_strategy_file_nor_the_same_bots(tmp_path):
    strategy = tmp_path / "mine.toml"
    strategy.write_text((ROOT / "examples/saver.toml").read_text())
    env = envs.single("classic", [strategy] * 2)
    env.reset(seed=1)
    for _ in range(30):
        env.step(env.action_masks().argmax())
    packed = pickle.dumps(env)
    strategy.unlink()
    assert pickle.loads(packed).table.players == env.table.players

    # Other opponents stand for bots that have changed since.
    changed = envs.single("classic", ["random"] * 2)
    changed.__setstate__(changed.__getstate__() | {"_episode": env.__getstate__()["_episode"]})
    assert (changed.table.players, changed.table.deeds) == (env.table.players, env.table.deeds)
