"""Reads pickles as plain data, without running them.

Unpickling a stranger's file could run any code. This module only looks at the opcodes, and builds
lists, dictionaries, strings and numbers from them. An object becomes the dictionary of its
attributes. A value of any other kind, such as a tuple or a class, becomes a placeholder.
"""

import io
import pickletools
from collections.abc import Iterator
from typing import Any


def read_pickles(data: bytes) -> Iterator[Any]:
    """Yield the value of each pickle in the data in turn.

    Damaged data raises `ValueError`, `LookupError`, `TypeError` or `AttributeError`.
    """
    file = io.BytesIO(data)
    # One pickler wrote all the pickles, so a later one may refer to the values of an earlier one.
    memo: dict[int, Any] = {}
    while file.tell() < len(data):
        machine = _PickleMachine(memo)
        for opcode, argument, _ in pickletools.genops(file):
            machine.apply(opcode, argument)
        yield machine.result()


def small_integer(value: object) -> int:
    """Return a value that was read, or raise `ValueError` unless it is an integer from 0 to 2**32 - 1."""
    if type(value) is not int or not 0 <= value < 2**32:
        raise ValueError
    return value


class _PickleMachine:
    """Keeps the stack of values that the opcodes of one pickle work on."""

    def __init__(self, memo: dict[int, Any]) -> None:
        self._memo = memo
        # Each MARK opcode begins a new stack, and the opcode that uses the mark takes that stack whole.
        self._stacks: list[list[Any]] = [[]]

    @property
    def _stack(self) -> list[Any]:
        return self._stacks[-1]

    def result(self) -> Any:
        return self._stacks[0].pop()

    def apply(self, opcode: pickletools.OpcodeInfo, argument: Any) -> None:
        match opcode.name:
            case "MARK":
                self._stacks.append([])
            case "MEMOIZE":
                self._memo[len(self._memo)] = self._stack[-1]
            case "PUT" | "BINPUT" | "LONG_BINPUT":
                self._memo[small_integer(argument)] = self._stack[-1]
            case "GET" | "BINGET" | "LONG_BINGET":
                self._stack.append(self._memo[argument])
            case "APPEND":
                self._extend_list([self._stack.pop()])
            case "APPENDS":
                self._extend_list(self._stacks.pop())
            case "SETITEM":
                value = self._stack.pop()
                key = self._stack.pop()
                self._update_dict([key, value])
            case "SETITEMS":
                self._update_dict(self._stacks.pop())
            case "BUILD":
                # The attributes take the place of the object beneath them.
                attributes = self._stack[-1]
                self._stack[-2:] = [attributes]
            case "STOP":
                pass
            case _:
                self._apply_other(opcode, argument)

    def _extend_list(self, items: list[Any]) -> None:
        self._stack[-1].extend(items)

    def _update_dict(self, keys_and_values: list[Any]) -> None:
        pairs = zip(keys_and_values[::2], keys_and_values[1::2], strict=True)
        self._stack[-1].update((key, value) for key, value in pairs if isinstance(key, str))

    def _apply_other(self, opcode: pickletools.OpcodeInfo, argument: Any) -> None:
        """Drop the values that an opcode takes, and push as many as it gives."""
        if pickletools.markobject in opcode.stack_before:
            self._stacks.pop()
        else:
            del self._stack[len(self._stack) - len(opcode.stack_before) :]

        value: object
        if opcode.name in ("EMPTY_LIST", "LIST"):
            value = []
        elif opcode.name in ("EMPTY_DICT", "DICT"):
            value = {}
        else:
            # For a string or a number, the opcode's argument is the value itself. Any other value is never
            # needed, so the argument, which is usually None, just holds its place on the stack.
            value = argument
        self._stack.extend([value] * len(opcode.stack_after))
