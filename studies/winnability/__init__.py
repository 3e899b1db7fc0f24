"""The study behind docs/winnability.md. `make study` runs it."""
