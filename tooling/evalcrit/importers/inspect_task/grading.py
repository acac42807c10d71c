"""The facts about what is graded, and by what."""

import re

from evalcrit.formats.place import Place
from evalcrit.formats.python_source.values import (
    NONE,
    Call,
    Known,
    Table,
    Value,
    constant,
    origins,
    text,
)
from evalcrit.importers.base import Imported
from evalcrit.importers.inspect_task import vocabulary as words
from evalcrit.importers.inspect_task.parts import Parts
from evalcrit.importers.inspect_task.scorers import Scorer
from evalcrit.importers.inspect_task.vocabulary import DEFAULT, calls_in, has_path, inspect_name
from evalcrit.rules.evaluations import NO_ASSERTION, OUTVOTED, SELF_GRADED

_CODE_FENCE = re.compile(r"```\W{0,4}(python|py|cpp|c\+\+|java|javascript|rust|go|cuda)\b")
# Commands that only look at the sandbox, and so cannot ask a model.
_LOOKING = frozenset({"cat", "ls", "test", "find", "grep", "head", "tail", "stat", "diff", "git"})


def state_grading(imported: Imported, parts: Parts) -> None:
    """Comes after the facts about the environment, one of which it uses."""
    if not parts.scorers:
        at = parts.task.line_of("scorer")
        remedy = "Give it a `scorer`, unless its logs are scored afterwards."
        imported.find(NO_ASSERTION, at, "the task has no scorer, so nothing is checked", remedy)
        for name in ("task.kind", "judge.used", "channel.independent"):
            imported.leave_unknown(name, "whatever scores the logs afterwards", at)
        return
    if parts.samples.lack_targets:
        _discount_matches(imported, parts.scorers)
    _state_kind(imported, parts.scorers)
    _state_channel(imported, parts)
    judges = [call for s in parts.scorers if s.is_sure for call in s.does.surely(s.judges)]
    if judges:
        places = [each.at for each in judges[:3]]
        imported.state("judge.used", True, "A scorer asks a model for a grade.", *places)
        _state_prompts(imported, parts, judges)
        _state_own_judge(imported, parts.task, judges)
        _find_outvoting(imported, parts.scorers)
    elif doubt := _hidden_judge(imported, parts):
        imported.leave_unknown("judge.used", doubt[0], doubt[1])
    else:
        places = [each.at for each in parts.scorers]
        imported.state("judge.used", False, "No scorer calls a model.", *places)


def _discount_matches(imported: Imported, scorers: list[Scorer]) -> None:
    for scorer in scorers:
        if scorer.matches:
            message = "this scorer compares the reply with a target, but no sample has its own"
            imported.find(NO_ASSERTION, scorer.at, message, "Give each sample a `target`.")
            scorer.matches = []


def _hidden_judge(imported: Imported, parts: Parts) -> tuple[str, Place] | None:
    network = imported.facts.get("environment.network")
    for scorer in parts.scorers:
        if scorer.judges:
            return "whether this call to a model is made", scorer.judges[0].at
        if scorer.does.unread:
            return "whether this code, which was not followed, asks a model", scorer.does.unread[0]
        programs = [call for call in scorer.does.named(".exec") if _program(call) not in _LOOKING]
        if programs and not scorer.tests and not (network and network.value == "none"):
            return "whether the program that the scorer runs asks a model", programs[0].at
    if (fed_back := _fed_back(parts)) and not all(each.is_check for each in parts.scorers):
        return "whether the solver has the model grade its own reply", fed_back[0].at
    asked = [c.at for c in parts.solving.named(".generate", *words.JUDGES) if not _is_turn(c)]
    if (doubts := asked + parts.solving.unread) and any(map(_reads_notes, parts.scorers)):
        return "whether the solver gets a model's grade for the scorer to read", doubts[0]
    return None


def _fed_back(parts: Parts) -> list[Call]:
    """Where a solver makes a new prompt out of the reply."""
    prompts = parts.solving.named(".text=", ".content=", "ChatMessageUser")
    return [c for c in prompts if has_path(origins(*c.args, *c.kwargs.values()), "state.output")]


def _program(call: Call) -> str:
    return text(next(iter(getattr(call.argument("cmd", 0), "items", [])), NONE))


def _is_turn(call: Call) -> bool:
    """Whether a call to a model is a turn of an agent's loop."""
    models = [each for each in calls_in(origins(call.receiver or NONE)) if inspect_name(each)]
    return (
        call.argument("tools", 1) != NONE
        and bool(models)
        and not any(m.args or m.kwargs for m in models)
    )


def _reads_notes(scorer: Scorer) -> bool:
    notes = ("state.metadata", "state.store", "state.scores", "state.output.metadata")
    return has_path(scorer.does.paths, *notes) or bool(
        scorer.does.named("store", "store_as", "transcript")
    )


def _has_stock_prompt(judge: Call) -> bool:
    settings = enumerate(("template", "instructions", "grade_pattern"))
    return inspect_name(judge) in words.JUDGES and all(
        judge.argument(name, position) == NONE for position, name in settings
    )


def _state_kind(imported: Imported, scorers: list[Scorer]) -> None:
    has_match = any(each.is_sure and each.is_check and each.matches for each in scorers)

    def kind_of(scorer: Scorer) -> str:
        if scorer.judges:
            is_factual = all(inspect_name(each) == "model_graded_fact" for each in scorer.judges)
            is_plain = all(map(_has_stock_prompt, scorer.judges)) and not scorer.does.unread
            return "answer" if is_plain and (is_factual or has_match) else ""
        if scorer.runs:
            return "code" if scorer.tests and _takes_code_block(scorer) else ""
        return "answer" if scorer.matches and not scorer.does.unread else ""

    kinds = {kind_of(each) for each in scorers}
    places = [each.at for each in scorers]
    if kinds == {"answer"}:
        imported.state(
            "task.kind", "answer", "Replies are compared with expected answers.", *places
        )
    elif kinds == {"code"}:
        imported.state("task.kind", "code", "Code from the reply is run against tests.", *places)
    else:
        unclear = next((each for each in scorers if not kind_of(each)), scorers[0])
        look_at = "whether informed graders would agree on what this scorer grades"
        imported.leave_unknown("task.kind", look_at, unclear.at)


def _takes_code_block(scorer: Scorer) -> bool:
    return any(
        (isinstance(each, Call) and "extract_code_block" in each.name)
        or (isinstance(each, Known) and _CODE_FENCE.search(text(each)))
        for run in scorer.runs
        for each in run.inputs
    )


def _state_channel(imported: Imported, parts: Parts) -> None:
    scorers = parts.scorers
    checks = [each for each in scorers if each.is_check and each.is_sure and each.sees_all]
    if checks:
        note = "Code compares each reply with its target, or runs it against the sample's tests."
        imported.state("channel.independent", True, note, *(each.at for each in checks))
        return
    doubtful = [s for s in scorers if s.may_compare or not s.does.surely(s.judges)]
    if doubtful:
        look_at = "whether this scorer compares every result with an expected one, without a model"
        imported.leave_unknown("channel.independent", look_at, doubtful[0].at)
    else:
        places = [each.at for each in scorers]
        imported.state("channel.independent", False, "Only judges score a reply.", *places)


def _state_prompts(imported: Imported, parts: Parts, judges: list[Call]) -> None:
    every = [call for scorer in parts.scorers for call in scorer.judges]
    custom = [call.at for call in every if not _has_stock_prompt(call)]
    custom += [at for scorer in parts.scorers for at in scorer.does.unread]
    stock = [call for call in judges if _has_stock_prompt(call)]
    rubrics = [call.at for call in stock if inspect_name(call) == "model_graded_qa"]
    if rubrics:
        note = "The stock prompt takes the target as a criterion, a slot that any rubric fits."
        imported.state("judge.given_reference", False, note, *rubrics, default=DEFAULT)
    elif custom:
        look_at = "whether this judge is always shown the correct answer"
        imported.leave_unknown("judge.given_reference", look_at, custom[0])
    elif all(inspect_name(call) == "model_graded_fact" for call in every):
        note = "The stock prompt shows the target as the expert's answer."
        imported.state("judge.given_reference", True, note, stock[0].at, default=DEFAULT)
    if stock:
        note = "The stock prompt asks for a grade, and for no answer of the judge's own."
        imported.state("judge.commits_answer", False, note, stock[0].at, default=DEFAULT)
    else:
        look_at = "whether this judge gives an answer of its own, which code parses"
        imported.leave_unknown("judge.commits_answer", look_at, judges[0].at)
    if graded := [call for call in judges if inspect_name(call) in words.JUDGES]:
        note = "The grade that the judge writes is the score."
        imported.state("judge.decides_by", "holistic", note, graded[0].at, default=DEFAULT)
    else:
        look_at = "how the judge's reply becomes a score"
        imported.leave_unknown("judge.decides_by", look_at, judges[0].at)


def _state_own_judge(imported: Imported, task: Call, judges: list[Call]) -> None:
    for judge in judges:
        if _is_own_model(judge, task):
            note = "No other model is named or bound to the judge's role."
            imported.state("judge.same_model", True, note, judge.at, default=DEFAULT)
            message = "no other model is named as the judge, so the model under test grades itself"
            remedy = "Give the scorer another `model`, or bind its role in `model_roles`."
            imported.find(SELF_GRADED, judge.at, message, remedy)
            return


def _is_own_model(judge: Call, task: Call) -> bool:
    role: Value
    if inspect_name(judge):
        model, role = judge.argument("model", 5), judge.argument("model_role", 6)
        role = Known("grader") if role == NONE and "model_role" not in judge.kwargs else role
    else:
        model, role = judge.receiver or NONE, NONE
    if isinstance(model, Call) and inspect_name(model) == "get_model":
        getter = model
        if getter.argument("default") != NONE or getter.argument("required") != NONE:
            return False
        model, role = getter.argument("model", 0), getter.argument("role")
    roles = task.argument("model_roles")
    if model == NONE and role != NONE:
        if not text(role) or not (roles == NONE or (isinstance(roles, Table) and not roles.rest)):
            return False
        model = getattr(roles, "entries", {}).get(text(role), NONE)
    return constant(model) is None or "" != text(model) == text(task.argument("model"))


def _find_outvoting(imported: Imported, scorers: list[Scorer]) -> None:
    for group in dict.fromkeys(each.group for each in scorers if each.group):
        members = [each for each in scorers if each.group is group]
        judges = sum(bool(each.judges) for each in members)
        checks = sum(each.is_check for each in members)
        reducer = group.argument("reducer", 1)
        how = (text(reducer) or inspect_name(reducer)).removesuffix("_score")
        if inspect_name(group) == "cascade" or how in ("max", "mean"):
            can_outvote = True
        else:
            can_outvote = how in ("mode", "majority", "median") and judges > checks
        if judges and checks and can_outvote:
            message = "a judge can give credit to a reply that the check rejected"
            remedy = "List the scorers side by side, so that the check has a score of its own."
            imported.find(OUTVOTED, group.at, message, remedy)
