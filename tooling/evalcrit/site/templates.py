"""The Jinja environment of site_overrides/pages/. It escapes all that is not marked as markup."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from evalcrit.logic.spelling import join_words, plural
from evalcrit.logic.syntax import show_value
from evalcrit.logic.verdict import Verdict
from evalcrit.measure.kinds import report_kind
from evalcrit.output import audit_wording, wording
from evalcrit.output import diff as diff_wording
from evalcrit.site import prose, urls


def environment(theme_folders: Iterable[str | Path]) -> Environment:
    templates = Environment(
        loader=FileSystemLoader([Path(folder, "pages") for folder in theme_folders]),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,  # but not trim_blocks, which runs sentences together
        auto_reload=False,
    )
    templates.filters.update(
        paragraphs=prose.paragraphs,
        inline=prose.inline,
        predicate=prose.predicate,
        value=show_value,
        answer=lambda value: ("No", "Yes")[value] if isinstance(value, bool) else show_value(value),
        plural=plural,
        join_words=join_words,
    )
    templates.globals.update(
        urls=urls,
        wording=wording,
        diff_wording=diff_wording,
        audit_wording=audit_wording,
        side_by_side=prose.side_by_side,
        differing_items=prose.differing_items,
        report_of=lambda each: report_kind(each.kind).REPORT.model_validate(each.report),
        verdicts=list(Verdict),
        excerpt=lambda _: None,
    )
    return templates
