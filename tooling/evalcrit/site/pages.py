"""Renders the registry's pages from the templates in site_overrides/pages/."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from evalcrit.logic.spelling import join_words, plural
from evalcrit.logic.syntax import show_value
from evalcrit.logic.verdict import Verdict
from evalcrit.measure.kinds import report_kind
from evalcrit.model.figures import Figure, claimed_figures
from evalcrit.model.scorecard import Evidence, Scorecard
from evalcrit.model.version import Version
from evalcrit.output import audit_wording, wording
from evalcrit.output import diff as diff_wording
from evalcrit.rules.catalogue import families
from evalcrit.site import prose, urls
from evalcrit.site.content import Content


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    html: str  # the article alone; the theme supplies what is around it
    hide: tuple[str, ...] = ()  # sidebars: "navigation", "toc"


NO_SIDEBARS = ("navigation", "toc")


class Pages:
    def __init__(
        self,
        content: Content,
        theme_folders: Sequence[str],
        has_manual: bool,
        excerpt: Callable[[Evidence], str | None] = lambda _: None,
    ) -> None:
        self._content = content
        self._templates = Environment(
            loader=FileSystemLoader([Path(folder, "pages") for folder in theme_folders]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters.update(
            paragraphs=prose.paragraphs,
            inline=prose.inline,
            value=show_value,
            plural=plural,
            join_words=join_words,
        )
        self._templates.globals.update(
            site=content,
            urls=urls,
            wording=wording,
            diff_wording=diff_wording,
            audit_wording=audit_wording,
            report_of=lambda each: report_kind(each.kind).REPORT.model_validate(each.report),
            verdicts=list(Verdict),
            has_manual=has_manual,
            excerpt=excerpt,
        )

    def main(self) -> Iterator[Page]:
        yield self._page("home", urls.HOME, "Home", NO_SIDEBARS)
        yield self._page("versions", urls.VERSIONS, "All versions", ("toc",))
        for name, version in self._content.versions.items():
            title = "Draft" if version.is_draft else f"Version {name}"
            figure_link = partial(_figure_link, version)
            yield self._page(
                "version", urls.version(name), title, version=version, figure_link=figure_link
            )
            yield self._page("claims", urls.claims(name), f"{title}: claims", version=version)
            if diff := self._content.changes.get(name):
                url = urls.changes(name)
                yield self._page("changes", url, f"{title}: changes", version=version, diff=diff)
        yield self._page("candidates", urls.CANDIDATES, "Candidates", NO_SIDEBARS)
        yield self._page("census", urls.CENSUS, "Census", NO_SIDEBARS)
        yield self._page("rules", urls.RULES, "Rules", families=list(families()))

    def card(self, card: Scorecard) -> Page:
        version = self._content.versions[card.criteria]
        return self._page("scorecard", urls.card(card), card.title, card=card, version=version)

    def redirect(self, here: str, there: str) -> str:
        """A whole document, with nothing of the theme."""
        return self._templates.get_template("redirect.html").render(target=urls.link(here, there))

    def _page(
        self, template: str, url: str, title: str, hide: tuple[str, ...] = (), **context: Any
    ) -> Page:
        link = cache(partial(urls.link, url))
        html = self._templates.get_template(f"{template}.html").render(link=link, **context)
        return Page(url, title, html, hide)


def _figure_link(version: Version, criterion_id: str) -> prose.FigureLink:
    owners = claimed_figures(version.bibliography, version.criteria[criterion_id].claims)

    def target(figure: Figure) -> tuple[str, str] | None:
        if (claim := owners.get(figure.key)) is None:
            return None
        url = urls.link(urls.version(version.name), urls.claims(version.name), f"claim-{claim}")
        return url, version.bibliography.claims[claim].status

    return target
