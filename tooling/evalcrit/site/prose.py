"""Contributors' text as HTML. It is plain text: only paragraphs and `code` have a meaning."""

import re
from collections.abc import Callable, Container
from difflib import SequenceMatcher
from itertools import zip_longest

from markupsafe import Markup, escape

from evalcrit.model.figures import Figure, figures_in

# Gives the link for a figure, and the status of its claim.
FigureLink = Callable[[Figure], tuple[str, str] | None]


def paragraphs(text: str, figure_link: FigureLink | None = None) -> Markup:
    # A blank line in folded YAML arrives as one newline; in a literal block, as two.
    parts = re.split(r"\n\s*\n|(?<=[.:?!])\n", text)
    return Markup("").join(
        Markup("<p>{}</p>").format(inline(part, figure_link)) for part in parts if part.strip()
    )


def inline(text: str, figure_link: FigureLink | None = None) -> Markup:
    return Markup("").join(
        Markup("<code>{}</code>").format(part) if index % 2 else _linked(part, figure_link)
        for index, part in enumerate(re.split(r"`([^`]+)`", text))
    )


def predicate(text: str, facts: Container[str]) -> Markup:
    """One clause to a line, with each fact linked to its definition on the same page."""
    html = Markup("")
    for token in re.findall(r""""[^"]*"|'[^']*'|[\w.]+|.""", " ".join(text.split())):
        if token in facts:
            html += Markup('<a href="#fact:{0}">{0}</a>').format(token)
        else:
            html += Markup("<br>" if token in ("and", "or") else "") + token
    return html


def side_by_side(before: str, after: str) -> tuple[Markup, Markup]:
    """Both texts, with the words that went and the words that came marked."""
    old, new = before.split(), after.split()
    left, right = [], []
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        went, came = " ".join(old[start:end]), " ".join(new[new_start:new_end])
        left.append(Markup("<del>{}</del>").format(went) if went and change != "equal" else went)
        right.append(Markup("<ins>{}</ins>").format(came) if came and change != "equal" else came)
    return Markup(" ").join(filter(None, left)), Markup(" ").join(filter(None, right))


def differing_items(before: str, after: str) -> list[tuple[str, str]]:
    """The items of two lists, as a diff spells them, paired and without those that both have."""
    old, new = before.split(" | "), after.split(" | ")
    went, came = (
        [each for each in old if each not in new],
        [each for each in new if each not in old],
    )
    return list(zip_longest(went, came, fillvalue="")) or [(before, after)]


def _linked(text: str, figure_link: FigureLink | None) -> Markup:
    html, done = Markup(""), 0
    for figure in figures_in(text) if figure_link else ():
        if figure_link and (target := figure_link(figure)):
            anchor = Markup(
                '<a class="ec-figure ec-figure-{1}" href="{0}" title="Claim: {1}">{2}</a>'
            )
            html += escape(text[done : figure.start]) + anchor.format(*target, figure.text)
            done = figure.end
    return html + escape(text[done:])
