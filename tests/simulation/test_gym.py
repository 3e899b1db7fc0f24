import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import cruel
import cruel.gym

RULES = ["cruel", "pysol", "reverse,redeal_when=stuck", "perseverance,build=alternate", "max_redeals=0"]


def make_vec(count, mode="vector_entry_point", **options):
    return gymnasium.make_vec("Cruel-v0", count, vectorization_mode=mode, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_gymnasium_finds_no_fault(rules):
    check_env(gymnasium.make("Cruel-v0", rules=rules).unwrapped)


def test_a_winning_line_earns_48_and_ends_the_episode():
    env = gymnasium.make("Cruel-v0", render_mode="ansi")
    greedy = cruel.simulate(range(100))
    game = greedy.game(greedy.won.argmax())
    _, info = env.reset(options={"deal": game.deal})
    assert env.render() == str(game.start)
    rewards, endings = [], []
    for move in game.moves:
        assert list(info["action_mask"]) == list(env.unwrapped.action_masks())
        (action,) = [n for n in np.flatnonzero(info["action_mask"]) if env.unwrapped.move(n) == move]
        _, reward, terminated, truncated, info = env.step(action)
        rewards.append(reward)
        endings.append((terminated, truncated, info["won"]))
    assert rewards == [move.is_foundation for move in game.moves]
    assert endings == [(False, False, False)] * (len(endings) - 1) + [(True, False, True)]


def test_illegal_actions_change_nothing_until_the_episode_is_truncated():
    env = gymnasium.make("Cruel-v0", max_episode_steps=3)
    first, info = env.reset(options={"deal": 42})
    steps = [env.step(info["action_mask"].argmin()) for _ in range(3)]
    assert all(np.array_equal(step[0], first) for step in steps)
    assert [step[1:4] for step in steps] == [(0, False, False), (0, False, False), (0, False, True)]


@pytest.mark.parametrize(
    ("rules", "reset"),
    [(rules, {"seed": 5}) for rules in RULES]
    + [("cruel", {"seed": [9, 2, 2**64 - 1, 0], "options": {"deal": 42}})]
    + [("max_redeals=2,build=alternate", {"seed": 1, "options": {"winnable": True}})],
)
def test_the_vector_form_agrees_with_single_environments(rules, reset):
    native, singles = (
        make_vec(4, mode, rules=rules, max_episode_steps=45) for mode in ("vector_entry_point", "sync")
    )
    assert (native.observation_space, native.action_space) == (
        singles.observation_space,
        singles.action_space,
    )
    assert data_equivalence(native.reset(**reset), singles.reset(**reset), exact=True)
    rng, endings = np.random.default_rng(0), 0
    for _ in range(150):
        masks = native.action_masks()
        actions = (masks + 1.03 * rng.random(masks.shape)).argmax(axis=1)
        found, expected = native.step(actions), singles.step(actions)
        assert all(np.array_equal(a, b) for a, b in zip(found[:4], expected[:4], strict=True))
        assert data_equivalence(found[4], expected[4], exact=True)
        assert found[0] in native.observation_space
        endings += (found[2] | found[3]).sum()
    assert endings >= 12
    assert data_equivalence(native.reset(), singles.reset(), exact=True)


def test_winnable_deals_keep_coming_until_they_are_turned_off():
    env = gymnasium.make("Cruel-v0").unwrapped

    def verdicts(first_options):
        env.reset(seed=3, options=first_options)
        return {cruel.solve(env.position, node_limit=300_000).verdict for _ in range(10) if env.reset()}

    assert "unwinnable" not in verdicts({"winnable": True})
    assert "unwinnable" in verdicts({"winnable": False})


def test_environments_get_different_deals_with_a_seed_or_without():
    env, positions = make_vec(50), []
    for seed in None, 0, None, None:
        env.reset(seed=seed)
        positions += env.positions
    assert len(set(positions)) == 200


def test_each_environment_can_be_given_its_own_deal():
    env = make_vec(2, render_mode="ansi")
    env.reset(options={"deal": [1, 42]})
    assert env.render() == (str(cruel.deal(1)), str(cruel.deal(42)))


def test_a_copy_plays_on_in_the_same_way():
    env = make_vec(3, max_episode_steps=2)
    env.reset(seed=1)
    env.step([44, 45, 46])
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = [env.step([47] * 3) for _ in range(4)]
    for other in copies:
        assert data_equivalence([other.step([47] * 3) for _ in range(4)], expected, exact=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda env: env.step([49]),
        lambda env: env.step([1.5]),
        lambda env: env.step([1, 2]),
        lambda env: env.reset(seed=-1),
        lambda env: env.reset(seed=1.5),
        lambda env: env.reset(seed=[1, 2]),
        lambda env: env.reset(options=3),
        lambda env: env.reset(options={"deal": -1}),
        lambda env: env.reset(options={"deal": [1, 2]}),
        lambda env: env.reset(options={"deal": cruel.deal(1, "pysol")}),
        lambda env: env.reset(options={"winnable": "no"}),
        lambda env: env.reset(options={"game": 1}),
    ],
)
def test_bad_input_changes_nothing(call):
    env = make_vec(1, max_episode_steps=1)
    env.reset(seed=1)
    env.step([0])
    before = copy.deepcopy(env)
    with pytest.raises((TypeError, ValueError)):
        call(env)
    assert env.positions == before.positions
    assert data_equivalence(env.step([0]), before.step([0]), exact=True)


@pytest.mark.parametrize("count", [0, -1, 1_000_001, 10**30])
def test_the_number_of_environments_is_limited(count):
    with pytest.raises(ValueError, match="from 1 to 1,000,000"):
        make_vec(count)


def test_a_step_needs_a_reset():
    with pytest.raises(gymnasium.error.ResetNeeded):
        make_vec(1).step([0])


def test_a_missing_extra_says_what_to_install():
    script = "import sys; sys.modules['gymnasium'] = None; import cruel.gym"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install gymnasium" in done.stderr
