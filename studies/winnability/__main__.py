"""Runs the study: takes the measurements, draws the plots and writes the page."""

import hashlib
from pathlib import Path

import click
from studies.winnability import page, plots
from studies.winnability.findings import measure
from studies.winnability.measurements import Measurements

import cruel

_ROOT = Path(__file__).resolve().parents[2]


@click.command()
@click.option(
    "--scale",
    type=click.FloatRange(1e-9, 1000),
    default=1.0,
    help="Multiply the size of every sample by this. Below 1, the page is written beside the measurements "
    "and not in docs/.",
)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default=_ROOT / "studies" / "runs",
    help="Keep the measurements in this folder. A study that was stopped resumes from them.",
)
def main(scale: float, work: Path) -> None:
    """Measure how often Cruel can be won, and write the page with its plots."""
    measurements = Measurements(work / f"{_build_fingerprint()}-{scale:g}", scale)
    docs = _ROOT / "docs" if scale >= 1 else measurements.folder
    findings = measure(measurements)
    plots.draw(findings, measurements, docs / "winnability")
    (docs / "winnability.md").write_text(page.text(findings, scale), encoding="utf-8", newline="\n")
    click.echo(docs / "winnability.md")


def _build_fingerprint() -> str:
    """A short hash of the compiled extension, so that no build reuses the measurements of another."""
    digest = hashlib.sha256()
    for path in sorted(Path(cruel.__file__).parent.iterdir()):
        if path.suffix in (".so", ".pyd"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    main()
