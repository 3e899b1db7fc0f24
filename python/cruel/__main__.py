def main() -> None:
    try:
        from cruel import cli
    except KeyboardInterrupt:  # before the commands' own handling is loaded
        raise SystemExit(130) from None
    cli.main()


if __name__ == "__main__":
    main()
