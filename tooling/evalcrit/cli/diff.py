import click

from evalcrit.cli.options import format_option, open_registry
from evalcrit.model.version import DRAFT
from evalcrit.output.diff import add_diff, add_review, diff_markdown, review_markdown
from evalcrit.output.json_output import to_json
from evalcrit.output.terminal import Lines
from evalcrit.workflows.diff import diff
from evalcrit.workflows.review import review


@click.command("diff")
@click.argument("names", metavar="[[A] B]", nargs=-1)
@click.option(
    "--base", metavar="REF", help="Instead, show what the working tree changes against REF."
)
@format_option("markdown")
def command(names: tuple[str, ...], base: str | None, output_format: str) -> None:
    """Compute what changes from version A to B, and which scorecards would flip.

    B is by default the draft, and A the version before B. B may be a candidate with trial
    predicates. Runs no code from the files and uses no network.
    """
    if len(names) > 2 or (names and base is not None):
        raise click.UsageError("Give at most two versions, or --base alone.")
    registry, lines = open_registry(), Lines()
    if base is not None:
        reviewed = review(registry, base)
        add_review(lines, reviewed)
        printed = {"json": to_json(reviewed), "markdown": review_markdown(reviewed)}
    else:
        before, after = ("", *(names or (DRAFT,)))[-2:]
        result = diff(registry, before, after)
        add_diff(lines, result)
        printed = {"json": to_json(result), "markdown": diff_markdown(result)}
    if output_format == "text":
        lines.echo()
    else:
        click.echo(printed[output_format])
