from pathlib import Path
from typing import Any

import click

from evalcrit.cli.failures import FINDINGS
from evalcrit.cli.options import by_option, format_option
from evalcrit.model.findings import errors
from evalcrit.output.progress import progress_bar
from evalcrit.output.terminal import Lines, say
from evalcrit.output.trace import add_trace
from evalcrit.workflows.trace import trace
from evalcrit.workflows.trace_plan import TraceOptions
from evalcrit.workflows.trace_reports import report_json


@click.command("trace")
@click.argument("paths", metavar="[FILE] [LOGS]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--baseline",
    metavar="REPORT",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An earlier report, to compare margins with.",
)
@click.option(
    "--report",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write a report for a card, such as NAME.report.json. Default: beside FILE.",
)
@click.option("--all", "every_run", is_flag=True, help="List the result of every run.")
@by_option()
@format_option()
def command(paths: tuple[Path, ...], every_run: bool, output_format: str, **options: Any) -> None:
    """Check temporal properties over agent runs, and whether a run looked the answer up.

    FILE is a YAML file of properties; the default is trace.yaml. LOGS are ATIF trajectories,
    Inspect logs, JSON Lines of steps, or folders of them, and replace the `runs` of FILE.
    LOGS alone are checked for look-ups. Nothing in a log is run or fetched.
    """
    with progress_bar() as progress:
        traced = trace(paths, TraceOptions(**options), progress, lambda text: say(text, err=True))
    if output_format == "json":
        for piece in report_json(traced.report):
            click.echo(piece, nl=False)
    else:
        lines = Lines()
        add_trace(lines, traced, every_run)
        lines.echo()
    if errors(traced.report.findings):
        raise click.exceptions.Exit(FINDINGS)
