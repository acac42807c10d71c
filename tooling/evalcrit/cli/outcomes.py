from typing import Any

import click

from evalcrit.cli.ending import finish
from evalcrit.cli.path_type import PathType
from evalcrit.cli.studies import reward_options, study_options, with_tally
from evalcrit.measure.outcomes.trials import ROLES
from evalcrit.measure.studies.reading import StudyOptions
from evalcrit.model.findings import errors
from evalcrit.output.outcomes import add_outcomes
from evalcrit.workflows.outcomes import summarise


@click.command("outcomes")
@click.argument("sources", metavar="[SPLIT=]PATH...", nargs=-1, required=True, type=PathType())
@study_options(ROLES, *reward_options())
def command(sources: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Summarise runs: success, timeout, verifier failure and infrastructure error.

    PATH is a Harbor job, an Inspect log, a folder of them, or a table with the columns task and
    outcome (or reward). Infrastructure errors are left out of the rate and shown beside it.
    Snapshots and splits are never pooled. Name a job's split as in test=jobs/nightly.
    """
    outcomes = summarise(sources, StudyOptions(**options))
    text = with_tally(outcomes, add_outcomes, {"trial": outcomes.trials}, options["report"])
    finish(output_format, outcomes, text, not errors(outcomes.findings))
