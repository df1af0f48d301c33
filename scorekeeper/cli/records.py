"""Commands on record files."""

import json
import sys
from pathlib import Path

import click

from scorekeeper import limits
from scorekeeper.pdf import PAPERS
from scorekeeper.record import Record, decode, report_of
from scorekeeper.record.archive import read_copy
from scorekeeper.record.text import printable
from scorekeeper.rules.errors import Refusal
from scorekeeper.upgrades.records import upgraded_file
from scorekeeper.words.refusals import error_report, explain

from .common import read_file, spoken


def _record_in(name: str) -> Record:
    # One byte more shows that the file is too large.
    found = decode(read_file(name, limits.IMPORT_BYTES + 1), limits.IMPORT_BYTES)
    return read_copy(upgraded_file(found)).record


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each file.")
@spoken
def score(files: tuple[str, ...], *, as_json: bool) -> None:
    """Score game records. A FILE of - is standard input."""
    failed = False
    for name in files:
        try:
            scored = _record_in(name).score
        except Refusal as refusal:
            failed = True
            if as_json:
                click.echo(json.dumps(error_report(refusal)))
            else:
                click.echo(printable(f"{name}: {explain(refusal)}"), err=True)
            continue
        if as_json:
            click.echo(json.dumps(report_of(scored)))
        else:
            from scorekeeper.sheet.terminal import sheet_text

            heading = f"{printable(name)}\n" if len(files) > 1 else ""
            click.echo(f"{heading}{sheet_text(scored)}\n")
    sys.exit(int(failed))


@click.command()
@click.argument("file", metavar="RECORD.json")
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, metavar="OUT.pdf")
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default=PAPERS[0])
@click.option("--details", is_flag=True, help="Add each deal's melds, bids and tricks.")
@spoken
def sheet(file: str, output: Path, paper: str, *, details: bool) -> None:
    """Print a game's score sheet as a PDF."""
    from scorekeeper.pdf.documents import game_sheet
    from scorekeeper.pdf.engine import typeset

    record = _record_in(file)
    document = game_sheet(record.score, record.started, details=details, note=record.note or "")
    output.write_bytes(typeset(document.html, paper))
