from pathlib import Path

import click

from evalcrit.cli.failures import FINDINGS
from evalcrit.cli.options import by_option, format_option
from evalcrit.cli.running import fresh_option, resumable, say_resumed
from evalcrit.model.findings import errors
from evalcrit.output.json_output import to_json
from evalcrit.output.probe import add_probe
from evalcrit.output.progress import progress_bar
from evalcrit.output.terminal import Lines, say
from evalcrit.workflows.probe import probe


@click.command("probe")
@click.argument("path", metavar="[FILE]", default="probe.yaml", type=click.Path(path_type=Path))
@fresh_option()
@by_option()
@format_option()
def command(path: Path, fresh: bool, ran_by: str, output_format: str) -> None:
    """Feed a grader right and wrong answers, and write a report of what it accepts beside FILE.

    This RUNS the grader that FILE names, and sends the entries over the NETWORK to any endpoint
    that it names. The smallest FILE:

    \b
        grader: {command: [python3, grade.py]}
        uses_judge: false
        entries:
          - {input: "2+2", expected: "4"}

    The command reads JSON with `input`, `expected` and `submission`, and prints `pass` or `fail`.
    """
    path = path / "probe.yaml" if path.is_dir() else path
    with resumable(), progress_bar() as progress:
        probed = probe(path, ran_by, fresh, progress)
    say_resumed(probed.resumed)
    if output_format == "json":
        click.echo(to_json(probed.report))
    else:
        lines = Lines()
        add_probe(lines, probed, path)
        lines.echo()
    if probed.can_resume:
        say("Run this again to repeat only the calls that were lost.", err=True)
    if errors(probed.report.findings):
        raise click.exceptions.Exit(FINDINGS)
