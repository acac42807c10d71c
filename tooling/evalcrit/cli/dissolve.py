import click

from evalcrit.cli.options import open_registry
from evalcrit.output.terminal import say
from evalcrit.workflows.lifecycle import close


@click.command("dissolve")
@click.argument("candidate")
@click.option(
    "--into", metavar="C2,C4", required=True, help="The criteria that now hold its substance."
)
@click.option("--reason", required=True, help="Why, for the record.")
def command(candidate: str, into: str, reason: str) -> None:
    """Close a candidate whose substance other criteria hold. Its file and the reason stay."""
    criteria = into.replace(",", " ").split()
    if not criteria:
        raise click.UsageError("--into needs at least one criterion.")
    say(f"Marked {close(open_registry(), candidate, reason, criteria)} as dissolved.")
