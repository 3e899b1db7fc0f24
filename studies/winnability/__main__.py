import hashlib
from pathlib import Path

import click
from studies.winnability import page, plots
from studies.winnability.findings import measure
from studies.winnability.lab import Lab

import cruel

_ROOT = Path(__file__).resolve().parents[2]


@click.command()
@click.option(
    "--scale",
    type=click.FloatRange(1e-9, 1000),
    default=1.0,
    help="Multiplies every sample. Below 1, the page is left beside the measurements, not in docs/.",
)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default=_ROOT / "studies" / "runs",
    help="Where the measurements are kept, so that the same command resumes.",
)
def main(scale: float, work: Path) -> None:
    """Measure how often Cruel can be won, and write the page with its plots."""
    # Another build of the solver or the policies must not inherit these measurements.
    compiled = (path for path in Path(cruel.__file__).parent.iterdir() if path.suffix in (".so", ".pyd"))
    build = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(compiled)))).hexdigest()[:12]
    lab = Lab(work / f"{build}-{scale:g}", scale)
    docs = _ROOT / "docs" if scale >= 1 else lab.folder
    findings = measure(lab)
    plots.draw(findings, lab, docs / "winnability")
    (docs / "winnability.md").write_text(page.write(findings, lab), encoding="utf-8", newline="\n")
    click.echo(docs / "winnability.md")


if __name__ == "__main__":
    main()
