"""The settings and fixtures that all the tests share."""

import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# By default Hypothesis tries the same examples on every run, and a busy machine cannot make a test fail.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
# `--hypothesis-profile=thorough` tries many more examples, and new ones on each run.
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")

# A script that runs the tests in the background makes them ignore Ctrl-C. Every process that a test starts
# would inherit that, so the usual handler is put back.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def cruel_home(tmp_path_factory, monkeypatch):
    """A folder for saves and statistics, so that no test touches the user's own."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CRUEL_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared_data():
    """Deals, games and verdicts recorded from other programs, which the repository does not carry."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"the data recorded from other programs is not in {folder}")
    return folder
