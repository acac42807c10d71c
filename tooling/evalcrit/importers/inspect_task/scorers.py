"""Sorts a task's scorers into checks, judges and the rest."""

from dataclasses import dataclass, field

from evalcrit.formats.place import Place
from evalcrit.formats.python_source.reader import Reader
from evalcrit.formats.python_source.values import (
    COMPARISON,
    NONE,
    Call,
    Either,
    Items,
    Known,
    Origins,
    Value,
    origins,
)
from evalcrit.importers.inspect_task import vocabulary as words
from evalcrit.importers.inspect_task.survey import SCORER, Survey, parts_of, survey
from evalcrit.importers.inspect_task.vocabulary import REPLY, calls_in, has_path, inspect_name

TARGET = ("target", "state.target")
SAMPLE_DATA = (*TARGET, "state.metadata")
_MATCHING = frozenset(
    {COMPARISON, ".startswith", ".endswith", ".intersection", "math.isclose", "numpy.isclose"}
    | {"inspect_ai.scorer._common.match_str", "inspect_ai.scorer._classification.compute_f1"}
)


@dataclass
class Scorer:
    at: Place
    does: Survey
    is_sure: bool  # it is in use whatever the settings that could not be read
    sees_all: bool  # it is no later stage of a cascade
    group: Call | None  # what combines its score with others
    judges: list[Call] = field(default_factory=list)
    matches: list[Call] = field(default_factory=list)  # of the reply with the target
    runs: list[Call] = field(default_factory=list)  # what takes the reply into the sandbox
    tests: Origins = frozenset()  # the sample's data that is run with the reply

    @property
    def is_check(self) -> bool:
        return bool(self.matches or self.tests) and not self.judges

    @property
    def may_compare(self) -> bool:
        """Whether code of its own may set the reply, or a judge's reading of it, against data."""
        if (
            self.does.unread
            or self.matches
            or self.does.named(*words.SANDBOX_METHODS, *words.CHECKS)
        ):
            return True
        compared = [call.inputs for call in self.does.named(*_MATCHING)]
        return any(
            has_path(each, *SAMPLE_DATA)
            and (has_path(each, *REPLY) or any(c.name == ".generate" for c in calls_in(each)))
            for each in [*compared, *(_value_of(call) for call in self.does.named("Score"))]
        )


def read_scorers(reader: Reader | None, value: Value, at: Place) -> list[Scorer]:
    found: list[Scorer] = []
    seen: set[Value] = set()

    def visit(value: Value, is_sure: bool, sees_all: bool, group: Call | None) -> None:
        if value in seen or value == NONE:
            return
        seen.add(value)
        if isinstance(value, Items):
            for each in value.items:
                visit(each, is_sure, sees_all, group)
        elif isinstance(value, Either):
            for each in value.options:
                visit(each, is_sure and len(value.options) == 1, sees_all, group)
        elif isinstance(value, Call) and inspect_name(value) in words.COMBINERS:
            for index, each in enumerate(parts_of(value)):
                visit(each, is_sure, sees_all and index == 0, group or value)
        else:
            does = survey(reader, value, SCORER, at)
            if isinstance(value, Call) and inspect_name(value) not in words.CHECKS | words.JUDGES:
                does.unread.append(value.at)
            where = value.at if isinstance(value, Call) else [*does.functions, at][0]
            found.append(_classified(Scorer(where, does, is_sure, sees_all, group)))

    visit(value, True, True, None)
    return found


def _classified(scorer: Scorer) -> Scorer:
    does = scorer.does
    scorer.judges = does.named(".generate", *words.JUDGES)
    deciding = frozenset().union(*map(_value_of, does.named("Score")))
    stock = [c for c in does.named(*words.CHECKS) if c.name.startswith("inspect_ai.scorer.")]
    custom = [c for c in does.named(*_MATCHING) if c in deciding and _matches_target(c)]
    scorer.matches = does.surely(stock + custom)
    executed = does.named(".exec")
    if executed:
        sent = does.named(".exec", ".write_file")
        scorer.runs = [call for call in sent if has_path(call.inputs, *REPLY)]
    if scorer.runs and any(call in deciding for call in executed):
        sent_data = frozenset().union(*(call.inputs for call in does.named(".exec", ".write_file")))
        scorer.tests = frozenset(
            each for each in sent_data if isinstance(each, str) and each.startswith(SAMPLE_DATA)
        )
    return scorer


def _value_of(score: Call) -> Origins:
    return origins(score.argument("value", 0)) | score.conditions


def _is_length_of_reply(value: Value) -> bool:
    is_length = isinstance(value, Call) and value.name == "builtins.len"
    return is_length and has_path(origins(value), *REPLY) and not has_path(origins(value), *TARGET)


def _matches_target(call: Call) -> bool:
    operands = [each for each in (call.receiver, *call.args, *call.kwargs.values()) if each]
    if any(map(_is_length_of_reply, operands)):
        return False
    sides = [origins(each) for each in operands]
    # The choices hold both what was offered and what was picked, so they may be on either side.
    targets = [
        index
        for index, side in enumerate(sides)
        if has_path(side, *TARGET) and not has_path(side, "state.output", "state.messages")
    ]
    replies = [i for i, side in enumerate(sides) if has_path(side, *REPLY) and i not in targets]
    if any(words.is_unread(each) for index in replies for each in calls_in(sides[index])):
        return False  # what is compared may be another model's reading of the reply
    # `reply in target` may only ask whether the reply is one of the options, as in a questionnaire.
    asks_if_allowed = call.kwargs.get("within") == Known(True) and targets == [1]
    return bool(replies and targets) and not asks_if_allowed
