from functools import partial
from pathlib import Path

import click

from evalcrit.cli.failures import BAD_INPUT, FINDINGS, stop
from evalcrit.cli.options import criteria_option, format_option, open_registry
from evalcrit.model.findings import InputError
from evalcrit.model.scorecard import Basis, Evidence, Gate
from evalcrit.output.json_output import to_json
from evalcrit.output.scorecards import add_card, add_gate, add_overview
from evalcrit.output.terminal import Lines
from evalcrit.scoring.gate import apply_gate
from evalcrit.workflows.score import ScoreRun, Scoring
from evalcrit.workflows.subjects import find_subjects

_MOST_CARDS = 3


def _read_settings(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in given:
        name, _equals, value = (part.strip() for part in pair.partition("="))
        if not name or not value:
            raise click.BadParameter(f"write {pair!r} as FACT=VALUE, such as judge.used=true")
        if settings.setdefault(name, value) != value:
            raise click.BadParameter(f"{name} is given two values")
    return settings


def _read_required(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[str]:
    names = [name for each in given for name in each.replace(",", " ").split()]
    if given and not names:
        # An unset variable in a CI script must not turn into a gate that is always met.
        raise click.BadParameter("name at least one criterion, such as C2,C3")
    return list(dict.fromkeys(names))


@click.command("score")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@criteria_option("Preview this version, or `draft`, in place of the one that each file names.")
@click.option(
    "--set",
    "settings",
    metavar="FACT=VALUE",
    multiple=True,
    callback=_read_settings,
    help="Declare a fact for this run. The value `unknown` takes it away.",
)
@click.option("--reason", default="", help="Why --set stands against an imported or measured fact.")
@click.option(
    "--require",
    metavar="C2,C3",
    multiple=True,
    callback=_read_required,
    help="Exit with 1 unless each of these criteria passes or does not apply.",
)
@click.option(
    "--min-basis",
    type=click.Choice([basis.value for basis in Basis], case_sensitive=False),
    help="For --require, count only facts with this basis or a stronger one.",
)
@click.option("-v", "--verbose", is_flag=True, help="Show every card, with all its evidence.")
@format_option()
def command(
    paths: tuple[str, ...],
    criteria: str,
    settings: dict[str, str],
    reason: str,
    require: list[str],
    min_basis: str | None,
    verbose: bool,
    output_format: str,
) -> None:
    """Score configurations against a version of the criteria.

    Each PATH is a file, a folder, or the id of a configuration in the registry. Runs no code from
    the files and uses no network.
    """
    if min_basis and not require:
        raise click.UsageError("--min-basis needs --require, which names the criteria to gate on.")
    registry = open_registry()
    run = Scoring(registry, criteria, settings, reason).run(find_subjects(registry, paths))
    if not run.cards and not run.findings:
        message = f"no evaluation was found in {', '.join(paths)}"
        raise InputError.of("usage", message, "Name a task itself, not a group or a template.")
    # A gate cannot speak for files that could not be read.
    gated = require and not run.findings
    gate = apply_gate(run.cards, require, Basis(min_basis or "declared")) if gated else None
    if output_format == "json":
        click.echo(to_json({"scorecards": run.cards, "gate": gate, "findings": run.findings}))
    else:
        _print(run, gate, verbose)
    if run.findings:
        stop(run.findings, BAD_INPUT)
    if gate and not gate.met:
        raise click.exceptions.Exit(FINDINGS)


def _print(run: ScoreRun, gate: Gate | None, verbose: bool) -> None:
    lines = Lines()
    if verbose or len(run.cards) <= _MOST_CARDS:
        for card in run.cards:
            add_card(lines, card, partial(_excerpt, run.repositories[card.configuration]), verbose)
    else:
        add_overview(lines, run.cards)
    if gate:
        add_gate(lines, gate)
    lines.echo()


def _excerpt(repository: Path, evidence: Evidence) -> str | None:
    from evalcrit.registry.excerpts import excerpt  # only cited facts need the archive readers

    return excerpt(repository, evidence)
