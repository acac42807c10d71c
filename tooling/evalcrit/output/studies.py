"""Pieces of text that `agree`, `outcomes` and `compare` share."""

from collections.abc import Sequence

from evalcrit.model.studies import Study
from evalcrit.output.terminal import Lines, Styled

_WIDEST_LABEL = 48


def add_heading(lines: Lines, name: str, summary: str) -> None:
    lines.gap()
    lines.add(Styled(name, "bold"), f" ({summary})")


def add_section(
    lines: Lines, title: str, rows: Sequence[Sequence[str | Styled]], most: int = 20
) -> None:
    """A table of names and figures. Its first row is the header, if that starts blank."""
    if rows:
        lines.gap()
        lines.add(Styled(title, "bold"), indent=2)
        lines.table(rows[:most], indent=4, right=1)
        if len(rows) > most:
            lines.add(Styled(f"and {len(rows) - most:,} more, in --format json", "dim"), indent=4)


def add_apart(lines: Lines, study: Study, groups: int) -> None:
    if groups > 1:
        lines.gap()
        lines.wrap(f"{study.apart(groups)} Choose one with --snapshot and --split.")


def short(label: str) -> str:
    return label if len(label) <= _WIDEST_LABEL else label[: _WIDEST_LABEL - 3] + "..."
