"""The `cruel` command. It is not part of the Python API."""

import click


@click.group()
def main() -> None:
    """Play, solve and survey Cruel solitaire."""
