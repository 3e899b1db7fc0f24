"""Drives the game's `Controller` as a front end would, and has helpers for tests of `cruel.play.core`."""

import datetime
import errno
import os
from contextlib import contextmanager

import pytest

import cruel
from cruel.play.core import commands
from cruel.play.core.controller import Controller
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.gestures import Key
from cruel.play.core.player import Player
from cruel.play.core.statistics import statistics
from cruel.play.store import Store
from tables import game_of


class Driver:
    """A front end that draws nothing.

    It runs each search as soon as the command that started it is over. With `holds_searches`, the searches
    wait in `jobs` until `finish_searches` is called.
    """

    def __init__(
        self, target=42, rules=None, *, front_end=FrontEnd.TERMINAL, holds_searches=False, **settings
    ):
        self.jobs = []
        self._holds_searches = holds_searches
        self.player = Player(Store())
        self.player.change_settings(**{"animation": False, **settings})
        self.player.begin(game_of(target, rules))
        self.controller = Controller(self.player, front_end, self.jobs.append)
        self.controller.start()
        self._settle()

    @property
    def view(self):
        return self.controller.view()

    @property
    def said(self):
        return self.view.message.text

    @property
    def offered(self):
        """The commands of the buttons beside the message."""
        return [button.command for button in self.view.message.buttons]

    @property
    def game(self):
        return self.player.session.game

    @property
    def moves(self):
        return " ".join(map(str, self.game.moves))

    @property
    def is_assisted(self):
        return self.player.session.progress.assisted

    def do(self, *steps):
        """Gives commands that must be obeyed, and returns the view after the last."""
        for command in steps:
            assert not self.attempt(command).is_refused, self.said
        return self.view

    def attempt(self, command):
        """Gives a command that may be refused, and returns the reply."""
        reply = self.controller.do(command)
        self._settle()
        return reply

    def refusal_of(self, command):
        """Gives a command that must be refused, and returns the reason."""
        piles = self.view.piles
        assert self.attempt(command).is_refused
        assert self.view.piles == piles
        return self.said

    def play(self, moves):
        """Plays moves, given as text or as a sequence, and overrules any warning against one."""
        for move in cruel.parse_moves(moves) if isinstance(moves, str) else moves:
            before = self.view
            # If nothing changes, the game has warned against the move, and repeating it plays it anyway.
            if not self.do(commands.Play(move)).follows_a_change(before):
                self.do(commands.Play(move))
        return self.view

    def gesture(self, gesture):
        reply = self.controller.gesture(gesture)
        self._settle()
        return reply

    def press(self, *keys):
        for key in keys:
            self.gesture(Key(key))
        return self.view

    def tick(self):
        self.controller.tick()
        self._settle()
        return self.view

    def finish_searches(self):
        while self.jobs:
            # A job does the search, and returns a function that gives the result to the controller.
            hand_over = self.jobs.pop(0)()
            hand_over()

    def _settle(self):
        self.controller.save()
        while self.jobs and not self._holds_searches:
            self.finish_searches()
            self.controller.save()


def play(move):
    """The command that plays a move, which is given as text or as a `Move`."""
    return commands.Play(cruel.Move(move))


def stored_totals(rules="cruel"):
    """The statistics that another window would read from the disk."""
    return statistics(Store().results.all())[rules]


def lost_game():
    """Deal 1002 after three moves. The second leaves pile 1 short, and so loses the game."""
    driver = Driver(1002)
    driver.play("JD-QD 3D-4D R")
    return driver


@contextmanager
def days_later(days):
    """Moves today's date on."""
    day = datetime.date.today() + datetime.timedelta(days)

    class LaterDate(datetime.date):
        @classmethod
        def today(cls):
            return day

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(datetime, "date", LaterDate)
        yield


@contextmanager
def full_disk():
    """Makes every attempt to write a whole file fail."""

    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield
