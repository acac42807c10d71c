"""Scorecards as text."""

from collections import Counter
from collections.abc import Callable, Sequence

from evalcrit.logic.spelling import join_words, plural
from evalcrit.logic.syntax import show_value
from evalcrit.logic.verdict import Verdict
from evalcrit.model.scorecard import Evidence, Fact, Gate, Result, Scorecard
from evalcrit.output.findings import add_findings
from evalcrit.output.terminal import VERDICT_STYLES, Lines, Styled
from evalcrit.output.wording import attachment_sentence, caveats, verdict_tally

Excerpt = Callable[[Evidence], str | None]

_BRIEF_EXCERPT_LINES = 3
_BRIEF_HINTS = 5
_MOST_ROWS = 60


def add_card(lines: Lines, card: Scorecard, excerpt: Excerpt, verbose: bool) -> None:
    lines.gap()
    lines.add(Styled(card.title, "bold"), Styled(f"  {card.configuration}", "dim"))
    lines.add(f"Criteria {card.criteria}", Styled(f"  sha256:{card.digest}", "dim"))
    for caveat in caveats(card):
        lines.wrap(caveat, style="dim")
    add_findings(lines, card.findings)
    explained: set[str] = set()
    for result in card.results:
        lines.gap()
        verdict = Styled(result.verdict.label.upper(), VERDICT_STYLES[result.verdict])
        lines.add(Styled(result.criterion, "bold"), "  ", verdict, "  ", result.title)
        for rank, name in enumerate(result.because):
            # Evidence is shown once, and by default only for the most telling fact.
            in_full = name not in explained and (verbose or rank == 0)
            _add_fact(lines, name, card.facts[name], excerpt if in_full else None, verbose)
            explained.update([name] if in_full else [])
        _add_advice(lines, result, verbose)
        for place in dict.fromkeys(filter(None, map(card.look_at.get, result.missing))):
            lines.wrap(place, indent=4, label=Styled("Look at:", "bold"))
    _add_other_facts(lines, card, excerpt, verbose)
    for report in card.reports:
        lines.gap()
        lines.add(Styled(f"Report of the {report.kind}", "bold"), f"  {report.path}")
        lines.wrap(attachment_sentence(report), indent=4)
    lines.gap()
    lines.add(verdict_tally(card), ".")


def add_overview(lines: Lines, cards: Sequence[Scorecard]) -> None:
    """A row for each card or, where there are too many to read, counts alone."""
    for version in dict.fromkeys(card.criteria for card in cards):
        group = [card for card in cards if card.criteria == version]
        ids = [result.criterion for result in group[0].results]
        lines.gap()
        lines.add(f"{plural(len(group), 'configuration')} against criteria {version}")
        lines.add(Styled(f"sha256:{group[0].digest}", "dim"))
        lines.gap()
        if len(group) <= _MOST_ROWS:
            lines.table([["", *(Styled(name, "bold") for name in ids), ""], *map(_row, group)])
            lines.gap()
        counts = Counter((r.criterion, r.verdict) for card in group for r in card.results)
        rows = [[name, *(f"{counts[name, verdict]:,}" for verdict in Verdict)] for name in ids]
        lines.table([["", *(verdict.label for verdict in Verdict)], *rows], right=1)
    lines.gap()
    lines.add(Styled("Score one of them, or pass --verbose, for the reasons.", "dim"))


def add_gate(lines: Lines, gate: Gate) -> None:
    lines.gap()
    required = join_words(gate.required)
    if gate.met:
        lines.add(Styled("Gate met", "good"), f": {required} passed or did not apply.")
        return
    lines.add(Styled("Gate not met", "error"), f": {required} must pass or not apply.")
    for failure in gate.failures[:_MOST_ROWS]:
        lines.add(f"{failure.configuration}: {failure.criterion} is {failure.reason}", indent=2)
    if len(gate.failures) > _MOST_ROWS:
        lines.add(f"and {len(gate.failures) - _MOST_ROWS:,} more", indent=2)


def _row(card: Scorecard) -> list[str | Styled]:
    verdicts = (
        Styled(r.verdict.label.removesuffix(" evidence") + " (unmet)" * bool(r.unmet), style)
        for r in card.results
        for style in [VERDICT_STYLES[r.verdict]]
    )
    marks = ["self-declared"] * card.self_declared + ["has warnings"] * bool(card.findings)
    return [card.configuration, *verdicts, Styled(", ".join(marks), "dim")]


def _add_fact(lines: Lines, name: str, fact: Fact, excerpt: Excerpt | None, verbose: bool) -> None:
    basis = f"{fact.basis}, close call" if fact.close_call else fact.basis
    lines.add(f"{name} is {show_value(fact.value)}", Styled(f"  ({basis})", "dim"), indent=4)
    if fact.contradicts:
        label = Styled(f"It was {fact.contradicts}.", "warning")
        lines.wrap(f"Reason given: {fact.reason}", indent=6, label=label)
    if fact.complement:
        lines.wrap(fact.complement, indent=6, style="dim")
    if excerpt is None:
        return
    lines.wrap(fact.note, indent=6, style="dim")
    if verbose:
        lines.wrap(fact.close_call, indent=6, label=Styled("Close call:", "dim"), style="dim")
    if fact.default_of:
        lines.add(Styled(f"a default of {fact.default_of}", "dim"), indent=6)
    for evidence in fact.evidence if verbose else fact.evidence[:1]:
        more = "" if verbose or len(fact.evidence) == 1 else f" and {len(fact.evidence) - 1} more"
        lines.add(Styled(evidence.locator + more, "dim"), indent=6)
        rows = (excerpt(evidence) or "").splitlines()
        for row in rows if verbose else rows[:_BRIEF_EXCERPT_LINES]:
            lines.add(Styled("| ", "dim"), row.expandtabs(4)[: lines.width - 8], indent=6)
        if not verbose and len(rows) > _BRIEF_EXCERPT_LINES:
            lines.add(Styled("| ...", "dim"), indent=6)


def _add_advice(lines: Lines, result: Result, verbose: bool) -> None:
    for requirement in result.unmet:
        label = Styled("UNMET:", "error")
        lines.wrap(f"required evidence is shown false: {requirement}", indent=4, label=label)
    for label_text, hints in (("To settle:", result.would_settle), ("To mend:", result.would_mend)):
        shown = hints if verbose else hints[:_BRIEF_HINTS]
        for index, hint in enumerate(shown):
            label = Styled(" " * len(label_text) if index else label_text, "bold")
            lines.wrap(str(hint), indent=4, label=label)
        if len(shown) < len(hints):
            more = Styled(f"and {len(hints) - len(shown)} more with --verbose", "dim")
            lines.add(more, indent=5 + len(label_text))
    lines.wrap(result.how_to_meet, indent=4, label=Styled("How:", "bold"))


def _add_other_facts(lines: Lines, card: Scorecard, excerpt: Excerpt, verbose: bool) -> None:
    deciding = {name for result in card.results for name in result.because}
    if others := [name for name in card.facts if name not in deciding]:
        lines.gap()
        lines.add(Styled("Also stated", "bold"))
        for name in others:
            _add_fact(lines, name, card.facts[name], excerpt if verbose else None, verbose)
