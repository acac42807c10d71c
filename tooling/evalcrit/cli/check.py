from pathlib import Path

import click

from evalcrit.cli.failures import FINDINGS
from evalcrit.cli.options import format_option
from evalcrit.model.findings import errors
from evalcrit.output.findings import add_findings, add_tally
from evalcrit.output.json_output import to_json
from evalcrit.output.terminal import Lines
from evalcrit.registry.registry import find_root
from evalcrit.workflows.check import check


@click.command("check")
@click.option("--base", metavar="REF", help="Also hold frozen versions to this branch's history.")
@format_option("sarif", "github", "markdown")
@click.pass_obj
def command(registry: Path | None, base: str | None, output_format: str) -> None:
    """Report everything that is wrong in the registry.

    Runs no code from the files and uses no network, so it is safe on anyone's pull request.
    """
    root = find_root(registry)
    result = check(root, base)
    if output_format == "json":
        click.echo(to_json({"findings": result.findings}))
    elif output_format != "text":
        from evalcrit.output.ci import check_report
        from evalcrit.workflows.annotations import check_annotations

        found = check_annotations(result.findings, root)
        click.echo(check_report(output_format, found, result.checked))
    else:
        lines = Lines()
        add_findings(lines, result.findings)
        add_tally(lines, result.findings, result.checked)
        lines.echo()
    if errors(result.findings):
        raise click.exceptions.Exit(FINDINGS)
