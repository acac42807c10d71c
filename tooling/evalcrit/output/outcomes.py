"""Outcomes as text."""

from evalcrit.logic.spelling import plural
from evalcrit.model.outcomes import Outcomes
from evalcrit.model.shares import interval_name, percent
from evalcrit.output import studies
from evalcrit.output.terminal import Lines, Styled


def add_outcomes(lines: Lines, outcomes: Outcomes) -> None:
    for group in outcomes.groups:
        size = f"{plural(group.trials, 'trial')} of {plural(group.tasks, 'task')}"
        studies.add_heading(lines, group.name or "Outcomes", size)
        header = ["", "", "passed", interval_name(outcomes.confidence)]
        rate = group.rate
        value = Styled(percent(rate.value), "bold")
        lines.table([header, ["success rate", value, rate.fraction, rate.bounds]], indent=2)
        lines.wrap(group.remark, indent=2)
        for title, counts in (("Trials", group.named_counts), ("Causes", group.causes)):
            rows = [[studies.short(name), f"{count:,}"] for name, count in counts]
            studies.add_section(lines, title, rows)
    studies.add_apart(lines, outcomes, len(outcomes.groups))
