"""The environment `Cruel-v0` keeps Gymnasium's contract, and its vector form acts as single ones would."""

import copy
import pickle
import subprocess
import sys
from typing import NamedTuple

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import cruel
import cruel.gym
from constants import ACTION_COUNT, CLUB_HOME, DIAMOND_HOME, HEART_HOME, REDEAL, SPADE_HOME

RULES = ["cruel", "pysol", "reverse,redeal_when=stuck", "perseverance,build=alternate", "max_redeals=0"]
TALLEST_PILE = cruel.Position.parse("QC KC KH KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S")


class Step(NamedTuple):
    """What `step` returns."""

    observation: np.ndarray
    reward: np.ndarray
    terminated: np.ndarray
    truncated: np.ndarray
    info: dict


def make_vec(count, **options):
    """Our own vector environment, which steps all its games in one `Batch`."""
    return gymnasium.make_vec("Cruel-v0", count, vectorization_mode="vector_entry_point", **options)


def make_singles(count, **options):
    """Gymnasium's vector environment, which steps that many single environments one by one."""
    return gymnasium.make_vec("Cruel-v0", count, vectorization_mode="sync", **options)


def assert_same_apart_from_info(found, expected):
    assert np.array_equal(found.observation, expected.observation)
    assert np.array_equal(found.reward, expected.reward)
    assert np.array_equal(found.terminated, expected.terminated)
    assert np.array_equal(found.truncated, expected.truncated)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_gymnasium_finds_no_fault(rules):
    env = gymnasium.make("Cruel-v0", rules=rules).unwrapped
    env.action_space.seed(0)
    check_env(env)


def test_a_winning_line_earns_48_and_ends_the_episode():
    env = gymnasium.make("Cruel-v0", render_mode="ansi")
    greedy = cruel.simulate(range(100), "greedy")
    first_win = greedy.won.argmax()
    game = greedy.game(first_win)
    _, info = env.reset(options={"deal": game.deal})
    assert env.render() == str(game.start)
    rewards = []
    endings = []
    for move in game.moves:
        assert list(info["action_mask"]) == list(env.unwrapped.action_masks())
        legal_actions = np.flatnonzero(info["action_mask"])
        [action] = [legal for legal in legal_actions if env.unwrapped.move(legal) == move]
        _, reward, terminated, truncated, info = env.step(action)
        rewards.append(reward)
        endings.append((terminated, truncated, info["won"]))
    assert rewards == [move.is_foundation for move in game.moves]
    assert set(endings[:-1]) == {(False, False, False)}
    assert endings[-1] == (True, False, True)


def test_illegal_actions_change_nothing_until_the_episode_is_truncated():
    env = gymnasium.make("Cruel-v0", max_episode_steps=3)
    first, info = env.reset(options={"deal": 42})
    illegal_action = info["action_mask"].argmin()
    steps = [Step(*env.step(illegal_action)) for _ in range(3)]
    for step in steps:
        assert np.array_equal(step.observation, first)
        assert step.reward == 0
        assert step.terminated is False
    assert [step.truncated for step in steps] == [False, False, True]


@pytest.mark.parametrize(
    ("rules", "reset_arguments"),
    [
        *((rules, {"seed": 5}) for rules in RULES),
        ("cruel", {"seed": [9, 2, 2**64 - 1, 0], "options": {"deal": 42}}),
        ("max_redeals=2,build=alternate", {"seed": 1, "options": {"winnable": True}}),
    ],
)
def test_the_vector_form_agrees_with_single_environments(rules, reset_arguments):
    vector = make_vec(4, rules=rules, max_episode_steps=45)
    singles = make_singles(4, rules=rules, max_episode_steps=45)
    assert vector.observation_space == singles.observation_space
    assert vector.action_space == singles.action_space
    assert data_equivalence(vector.reset(**reset_arguments), singles.reset(**reset_arguments), exact=True)
    rng = np.random.default_rng(0)
    episodes_ended = 0
    for _ in range(150):
        masks = vector.action_masks()
        # The noise can just exceed 1, so an illegal action is chosen now and then.
        actions = (masks + 1.03 * rng.random(masks.shape)).argmax(axis=1)
        found = Step(*vector.step(actions))
        expected = Step(*singles.step(actions))
        assert_same_apart_from_info(found, expected)
        assert data_equivalence(found.info, expected.info, exact=True)
        assert found.observation in vector.observation_space
        episodes_ended += (found.terminated | found.truncated).sum()
    # In 150 steps, each of the four environments has time for at least three episodes.
    assert episodes_ended >= 12
    assert data_equivalence(vector.reset(), singles.reset(), exact=True)


def test_winnable_deals_keep_coming_until_they_are_turned_off():
    env = gymnasium.make("Cruel-v0").unwrapped

    def verdicts_of_the_next_ten_deals():
        verdicts = set()
        for _ in range(10):
            env.reset()
            verdicts.add(cruel.solve(env.position, node_limit=300_000).verdict)
        return verdicts

    env.reset(seed=3, options={"winnable": True})
    assert "unwinnable" not in verdicts_of_the_next_ten_deals()
    env.reset(seed=3, options={"winnable": False})
    assert "unwinnable" in verdicts_of_the_next_ten_deals()


def test_environments_get_different_deals_with_a_seed_or_without():
    env = make_vec(50)
    positions = []
    # The first reset is unseeded on purpose. It draws from 2**64 deals, so a repeat by chance is no risk.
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
    env.step([CLUB_HOME, DIAMOND_HOME, HEART_HOME])
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = [env.step([SPADE_HOME] * 3) for _ in range(4)]
    for other in copies:
        assert data_equivalence([other.step([SPADE_HOME] * 3) for _ in range(4)], expected, exact=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda env: env.step([ACTION_COUNT]),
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
    # This step ends the episode, so a bad call could also disturb the automatic reset that is due.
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


@pytest.mark.parametrize("mode", list(gymnasium.vector.AutoresetMode))
def test_every_autoreset_mode_agrees_with_single_environments(mode):
    options = {"rules": "max_redeals=1", "max_episode_steps": 9}
    vector = make_vec(3, autoreset_mode=mode, **options)
    singles = make_singles(3, vector_kwargs={"autoreset_mode": mode}, **options)
    assert vector.metadata["autoreset_mode"] == mode
    assert data_equivalence(vector.reset(seed=4), singles.reset(seed=4), exact=True)
    for _ in range(40):
        actions = vector.action_masks().argmax(axis=1)
        found = Step(*vector.step(actions))
        expected = Step(*singles.step(actions))
        assert_same_apart_from_info(found, expected)
        assert found.info.keys() == expected.info.keys()
        assert np.array_equal(found.info["deal"], expected.info["deal"])
        if "final_obs" in found.info:
            assert data_equivalence(list(found.info["final_obs"]), list(expected.info["final_obs"]))
        ended = found.terminated | found.truncated
        if mode is gymnasium.vector.AutoresetMode.DISABLED and ended.any():
            observations, _ = vector.reset(options={"reset_mask": ended})
            expected_observations, _ = singles.reset(options={"reset_mask": ended})
            assert np.array_equal(observations, expected_observations)


def test_a_seed_of_none_lets_that_environment_keep_its_sequence_of_deals():
    vector = make_vec(3)
    singles = make_singles(3)
    for seed in 7, [1, None, 3], [None] * 3:
        assert data_equivalence(vector.reset(seed=seed), singles.reset(seed=seed), exact=True)


@pytest.mark.parametrize("steps", [None, -1])
def test_episodes_may_be_endless(steps):
    env = cruel.gym.CruelVectorEnv(1, max_episode_steps=steps)
    env.reset(options={"deal": 42})
    # The action is illegal, so the game never ends. By default it would be truncated after 1,000 steps.
    illegal_action = 1
    for _ in range(1100):
        assert not Step(*env.step([illegal_action])).truncated[0]


def test_a_generator_that_the_user_sets_chooses_the_deals():
    envs = [gymnasium.make("Cruel-v0"), gymnasium.make("Cruel-v0"), make_vec(1)]
    deals = set()
    # The environments start from different seeds, and then get equal generators.
    for seed, env in enumerate(envs):
        env.reset(seed=seed)
        env.np_random = np.random.default_rng(5)
        _, info = env.reset()
        # The deal is a number in a single environment, and an array in a vector one.
        deals.add(np.ravel(info["deal"])[0])
    assert len(deals) == 1


def test_info_names_the_deal_if_the_game_starts_from_one():
    env = gymnasium.make("Cruel-v0")
    _, info = env.reset(seed=1)
    assert cruel.deal(info["deal"]) == env.unwrapped.position
    assert info["is_success"] is False
    _, info = env.reset(options={"deal": TALLEST_PILE})
    assert "deal" not in info


def test_pictures_of_different_positions_differ_but_have_one_size():
    env = gymnasium.make("Cruel-v0", render_mode="rgb_array")
    env.reset(seed=1)
    picture_of_a_deal = env.render()
    env.reset(options={"deal": TALLEST_PILE})
    picture_of_one_pile = env.render()
    assert picture_of_a_deal.dtype == np.uint8
    assert picture_of_a_deal.shape == picture_of_one_pile.shape
    assert (picture_of_a_deal != picture_of_one_pile).any()


def test_a_deal_without_a_move_allows_the_redeal_which_ends_the_episode():
    env = gymnasium.make("Cruel-v0")
    # This seed gives a deal in which no card can move.
    _, info = env.reset(seed=10)
    start = env.unwrapped.position
    assert start.legal_moves() == []
    assert list(np.flatnonzero(info["action_mask"])) == [REDEAL]
    assert list(np.flatnonzero(env.unwrapped.action_masks())) == [REDEAL]
    step = Step(*env.step(REDEAL))
    assert step.terminated
    assert env.unwrapped.position == start
    assert not step.info["action_mask"].any()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_an_episode_that_has_not_ended_always_allows_an_action(mode):
    envs = make_vec(500, max_episode_steps=2, autoreset_mode=mode)
    _, info = envs.reset(seed=0)
    assert info["action_mask"].any(axis=1).all()
    for _ in range(9):
        step = Step(*envs.step(envs.action_masks().argmax(axis=1)))
        is_waiting_for_reset = step.terminated & (mode == "NextStep")
        assert (step.info["action_mask"].any(axis=1) | is_waiting_for_reset).all()
        assert np.array_equal(step.info["action_mask"], envs.action_masks())


def test_the_arguments_may_come_as_a_dictionary():
    assert cruel.gym.CruelEnv({}).render_mode is None
    env = cruel.gym.CruelEnv({"rules": "pysol", "render_mode": "ansi"})
    env.reset(options={"deal": 1})
    assert (env.position, env.render_mode) == (cruel.deal(1, "pysol"), "ansi")
    with pytest.raises(TypeError, match="rule"):
        cruel.gym.CruelEnv({"rule": "pysol"})


def test_without_pillow_the_checker_passes_and_a_picture_says_what_to_install():
    script = """
import sys; sys.modules["PIL"] = None
import gymnasium, cruel.gym
from gymnasium.utils.env_checker import check_env
check_env(gymnasium.make("Cruel-v0").unwrapped)
print("passed")
env = cruel.gym.CruelEnv(render_mode="rgb_array")
env.reset()
env.render()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "passed"
    assert "pip install pillow" in done.stderr
