"""The entry point of both `cruel` and `python -m cruel`."""

#: The exit status after Ctrl-C.
_INTERRUPTED = 130


def main() -> None:
    """Runs the command that `sys.argv` names, and exits with its status."""
    try:
        from cruel import cli
    except KeyboardInterrupt:
        # The commands handle Ctrl-C themselves, but only once they have been imported.
        raise SystemExit(_INTERRUPTED) from None
    cli.main()


if __name__ == "__main__":
    main()
