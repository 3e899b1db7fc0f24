"""A saved game loads whole, a damaged one is refused, and a save that fails destroys nothing."""

import errno
import json
import os
import stat
from pathlib import Path

import pytest

import cruel
import reference
from cruel import FormatError, Game

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def game():
    """A game with two moves played and one undone."""
    game = Game(42, "max_redeals=3", moves="2C-F R R")
    game.undo()
    return game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_loads_even_after_an_editor_saved_it_again(game, path, encoding):
    game.save(str(path))
    reformatted = json.dumps(json.loads(path.read_bytes()), indent=1)
    path.write_text(reformatted, encoding, newline="\r\n")
    loaded = Game.load(path)
    assert loaded == game
    assert loaded.redo() == cruel.Move("R"), "the undone move must be loaded too"


def test_the_frozen_save_of_a_deal_loads():
    game = Game.load(SAMPLES / "game-v1-deal.json")
    assert game == Game("pysol:1", "max_redeals=2", moves="8C-9C 2H-F R")
    assert game.redo() == cruel.Move("R")
    assert game.redo() is None


def test_the_frozen_save_of_a_position_loads():
    game = Game.load(SAMPLES / "game-v1-position.json")
    assert (game.deal, game.start.redeals_left, str(game.start.rules)) == (None, 1, "perseverance")
    assert reference.wins(reference.of(game.start), game.moves)


@pytest.mark.parametrize("name", ["game-v1-deal.json", "game-v1-position.json"])
def test_the_format_is_still_the_frozen_one(name, path):
    Game.load(SAMPLES / name).save(path)
    assert json.loads(path.read_bytes()) == json.loads((SAMPLES / name).read_bytes())


def test_a_newer_save_is_refused_and_left_untouched(path):
    content = b'{"format": "cruel-game", "version": 2, "history": []}'
    path.write_bytes(content)
    with pytest.raises(FormatError, match="version 2, from a newer cruel"):
        Game.load(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize("key", Game(1).to_dict())
def test_a_missing_field_is_refused(game, key):
    data = game.to_dict()
    del data[key]
    with pytest.raises(FormatError):
        Game.from_dict(data)


@pytest.mark.parametrize("key", Game(1).to_dict())
@pytest.mark.parametrize("value", [True, -1, 1.5, "?", ["KH-F"], [[]], {}], ids=repr)
def test_a_damaged_field_is_refused(game, key, value):
    with pytest.raises(FormatError):
        Game.from_dict(game.to_dict() | {key: value})


def test_a_layout_must_be_that_of_its_deal(game):
    with pytest.raises(FormatError, match="not that of deal 43"):
        Game.from_dict(game.to_dict() | {"deal": "43"})


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"format": "cruel-ga', b"\xff\x00\x80", b"[" * 10**5, b"9" * 10**5], ids=len
)
def test_other_files_are_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(FormatError, match="not a saved game"):
        Game.load(path)


@pytest.mark.skipif(os.name != "posix", reason="only POSIX has /dev/zero")
def test_an_endless_file_is_refused():
    with pytest.raises(cruel.CruelError, match="limit of 32 MiB"):
        Game.load("/dev/zero")


def test_a_failed_save_keeps_the_old_file_and_leaves_nothing_behind(game, path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        game.save(path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_an_error_names_the_path_given(game, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"game\.json"):
        game.save(tmp_path / "absent" / "game.json")
    with pytest.raises(OSError, match=tmp_path.name):
        game.save(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX links and permissions")
def test_a_save_follows_a_link_and_keeps_permissions(game, path):
    path.touch(mode=0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    game.save(link)
    assert link.is_symlink()
    assert Game.load(path) == game
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_read_only_file_is_not_replaced(game, path):
    path.write_text("old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(PermissionError):
        game.save(path)
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="only POSIX keeps a named pipe in a folder")
def test_a_save_writes_into_a_pipe(game, path):
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        game.save(path)
        assert json.loads(reader.read()) == game.to_dict()
    assert path.is_fifo()
