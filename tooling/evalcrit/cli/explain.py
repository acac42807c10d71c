import click

from evalcrit.cli.options import criteria_option, open_registry
from evalcrit.output.explain import add_explanation, add_index
from evalcrit.output.terminal import Lines
from evalcrit.workflows.versions import open_version


@click.command("explain")
@click.argument("name", required=False)
@criteria_option("The version to read, or `draft`. Default: the newest frozen one.")
def command(name: str | None, criteria: str) -> None:
    """Print a criterion (C1), a fact (task.kind) or a rule (unknown-key).

    Without NAME, list them all.
    """
    version = open_version(open_registry(), criteria)
    lines = Lines()
    if name is None:
        add_index(lines, version)
    else:
        add_explanation(lines, version, name)
    lines.echo()
