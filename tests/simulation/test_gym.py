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


@pytest.mark.parametrize("mode", list(gymnasium.vector.AutoresetMode))
def test_every_autoreset_mode_agrees_with_single_environments(mode):
    native = make_vec(3, rules="max_redeals=1", max_episode_steps=9, autoreset_mode=mode)
    singles = make_vec(
        3, "sync", rules="max_redeals=1", max_episode_steps=9, vector_kwargs={"autoreset_mode": mode}
    )
    assert native.metadata["autoreset_mode"] == mode
    assert data_equivalence(native.reset(seed=4), singles.reset(seed=4), exact=True)
    for _ in range(40):
        actions = native.action_masks().argmax(axis=1)
        found, expected = native.step(actions), singles.step(actions)
        assert all(np.array_equal(a, b) for a, b in zip(found[:4], expected[:4], strict=True))
        assert found[4].keys() == expected[4].keys() and np.array_equal(found[4]["deal"], expected[4]["deal"])
        ended = found[2] | found[3]
        if "final_obs" in found[4]:
            assert data_equivalence(list(found[4]["final_obs"]), list(expected[4]["final_obs"]))
        if mode is gymnasium.vector.AutoresetMode.DISABLED and ended.any():
            ours, theirs = (env.reset(options={"reset_mask": ended})[0] for env in (native, singles))
            assert np.array_equal(ours, theirs)


def test_a_seed_of_none_lets_that_environment_run_on():
    native, singles = make_vec(3), make_vec(3, "sync")
    for seed in 7, [1, None, 3], [None] * 3:
        assert data_equivalence(native.reset(seed=seed), singles.reset(seed=seed), exact=True)


@pytest.mark.parametrize("steps", [None, -1])
def test_episodes_may_be_endless(steps):
    env = cruel.gym.CruelVectorEnv(1, max_episode_steps=steps)
    env.reset(options={"deal": 42})
    assert not any(env.step([1])[3][0] for _ in range(1100))


def test_a_generator_that_is_set_chooses_the_deals():
    def next_deal(env):
        env.reset()
        env.np_random = np.random.default_rng(5)
        return np.ravel(env.reset()[1]["deal"])[0]

    assert (
        len({next_deal(env) for env in (gymnasium.make("Cruel-v0"), gymnasium.make("Cruel-v0"), make_vec(1))})
        == 1
    )


def test_info_names_the_deal_and_pictures_show_it():
    env = gymnasium.make("Cruel-v0", render_mode="rgb_array")
    _, info = env.reset(seed=1)
    assert (cruel.deal(info["deal"]), info["is_success"]) == (env.unwrapped.position, False)
    first = env.render()
    tallest = cruel.Position.parse("QC KC KH KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S")
    assert "deal" not in env.reset(options={"deal": tallest})[1]
    assert (first.shape, first.dtype) == (env.render().shape, np.uint8) and (first != env.render()).any()
