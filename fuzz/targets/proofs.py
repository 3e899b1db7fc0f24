"""Reads any text as a proof. It must be accepted or refused cleanly, and never prove a winnable game lost."""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["cruel"]):
    import cruel
    from cruel import checker

RULES = ("cruel", "pysol", "reverse", "perseverance,build=alternate", "redeal_when=stuck")
WINNABLE_POSITIONS = [cruel.Position.parse("KS QS JS / TS KH / QH", rules) for rules in RULES]
assert all(cruel.solve(position).verdict == "winnable" for position in WINNABLE_POSITIONS)


def check(data: bytes) -> None:
    # Without a header, almost every input would be refused at its first line.
    for header in (checker.HEADER, checker.HEADER_WITH_GAPS):
        check_text(f"{header}\n{data.decode(errors='replace')}")


def check_text(text: str) -> None:
    with suppress(cruel.ProofError):
        proof = cruel.Proof.parse(text)
        assert cruel.Proof.parse(str(proof)) == proof
    for position in WINNABLE_POSITIONS:
        try:
            cruel.verify(position, text)
        except cruel.ProofError:
            continue
        raise AssertionError(f"a proof holds for {position!r}")


atheris.Setup(sys.argv, check)
atheris.Fuzz()
