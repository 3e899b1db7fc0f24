"""Any text as a proof: it is read or refused, and proves no position lost that can be won."""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["cruel"]):
    import cruel
    from cruel import checker

RULES = "cruel", "pysol", "reverse", "perseverance,build=alternate", "redeal_when=stuck"
POSITIONS = [cruel.Position.parse("KS QS JS / TS KH / QH", rules) for rules in RULES]
assert all(cruel.solve(position).verdict == "winnable" for position in POSITIONS)


def check(data: bytes) -> None:
    text = f"{checker.HEADER}\n{data.decode(errors='replace')}"
    with suppress(cruel.ProofError):
        proof = cruel.Proof.parse(text)
        assert cruel.Proof.parse(str(proof)) == proof
    for position in POSITIONS:
        with suppress(cruel.ProofError):
            cruel.verify(position, text)
            raise AssertionError(f"a proof holds for {position!r}")


atheris.Setup(sys.argv, check)
atheris.Fuzz()
