"""A criterion, a fact or a rule as text."""

from evalcrit.logic.spelling import did_you_mean, join_words
from evalcrit.model.findings import InputError
from evalcrit.model.version import Version
from evalcrit.output.terminal import Lines, Styled
from evalcrit.rules.catalogue import rules_by_id


def add_index(lines: Lines, version: Version) -> None:
    lines.add(Styled(f"Criteria of version {version.name}", "bold"))
    lines.table([[name, each.title] for name, each in version.criteria.items()], indent=2)
    lines.gap()
    lines.add(Styled("Facts", "bold"))
    lines.table([[name, fact.accepts] for name, fact in version.facts.items()], indent=2)
    lines.gap()
    lines.add(Styled("Rules", "bold"))
    lines.wrap(", ".join(rules_by_id()), indent=2)


def add_explanation(lines: Lines, version: Version, written: str) -> None:
    rules = rules_by_id()
    known = {name.lower(): name for name in (*rules, *version.facts, *version.criteria)}
    name = known.get(written.lower())
    if name is None:
        raise InputError.of(
            "usage",
            f"`{written}` is no criterion or fact of version {version.name}, and no rule",
            did_you_mean(written, known.values(), "`evalcrit explain` lists them all."),
        )
    if name in version.criteria:
        _add_criterion(lines, version, name)
    elif name in version.facts:
        _add_fact(lines, version, name)
    else:
        lines.add(Styled(name, "bold"), f"  ({rules[name].severity})")
        lines.wrap(rules[name].demand)


def _add_criterion(lines: Lines, version: Version, name: str) -> None:
    criterion, bibliography = version.criteria[name], version.bibliography
    lines.add(Styled(f"{name}  {criterion.title}", "bold"), f"  (version {version.name})")
    lines.wrap(criterion.question)
    claims = [bibliography.claims[each] for each in criterion.claims if each in bibliography.claims]
    sources = [bibliography.sources[s] for s in criterion.sources if s in bibliography.sources]
    for heading, paragraphs in {
        "Why": criterion.why.split("\n"),
        "Applies when": [criterion.scope, f"`{criterion.applies_when}`"],
        "Passes when": [criterion.pass_condition, f"`{criterion.pass_when}`"],
        "Evidence required": [f"{e.description} `{e.requires}`" for e in criterion.evidence],
        "How to meet it": criterion.how_to_meet.split("\n"),
        "Limits": criterion.limits.split("\n"),
        "Claims": [f"[{claim.status}] {claim.statement}" for claim in claims],
        "Sources": [f"{source.title}. {source.identifier}" for source in sources],
    }.items():
        if any(paragraphs):
            lines.gap()
            lines.add(Styled(heading, "bold"))
        for paragraph in paragraphs:
            lines.wrap(paragraph, indent=2)


def _add_fact(lines: Lines, version: Version, name: str) -> None:
    fact = version.facts[name]
    lines.add(Styled(name, "bold"), f"  ({fact.accepts})")
    lines.wrap(fact.question)
    lines.gap()
    lines.wrap(fact.meaning)
    for value, meaning in fact.values.items():
        lines.wrap(meaning, indent=2, label=Styled(f"{value}:", "bold"))
    readers = [key for key, each in version.criteria.items() if name in each.clauses.facts]
    lines.gap()
    lines.add(f"Read by {join_words(readers)}." if readers else "No verdict depends on it.")
