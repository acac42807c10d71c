import click

from evalcrit.cli.options import criteria_option, open_registry
from evalcrit.model.version import DRAFT
from evalcrit.output.explain import add_explanation, add_index
from evalcrit.output.terminal import Lines
from evalcrit.workflows.explain import look_up
from evalcrit.workflows.versions import open_version


@click.command("explain")
@click.argument("name", required=False)
@criteria_option("The version to read, or `draft`. Default: the newest frozen one.")
def command(name: str | None, criteria: str) -> None:
    """Print a criterion (C1), a fact (task.kind) or a rule (unknown-key).

    Without NAME, list them all. What the newest frozen version lacks is looked for in the draft,
    then in older versions, and a fact in the candidates too.
    """
    registry = open_registry()
    version = open_version(registry, criteria or ("" if registry.frozen_names else DRAFT))
    lines = Lines()
    if name is None:
        add_index(lines, registry, version)
    else:
        term = look_up(registry, version, name, look_further=not criteria)
        add_explanation(lines, registry, version, term)
    lines.echo()
