"""A registry with something of everything, and hostile words wherever a contributor can write."""

import json
import random

from tests.support import Project

HOSTILE = (
    '=1+1;@A1 </title></script><img id="mine" src=x onerror="alert(1)"> {{ x * x }} {% raw %}'
    " [a](javascript:alert(1)) EVALCRIT-SHELL-TITLE \\input{x} ]]> \n```{#mine}\nx\n```\n"
).replace("1", "x")
TEXT = json.dumps(HOSTILE)
CONFIGURATIONS = 230
_REMARK = f"{{by: {TEXT}, date: 2027-01-01, text: {TEXT}}}"
_CHOICES = {
    "task.kind": ["answer", "code", "subjective"],
    "judge.used": ["true", "false"],
    "judge.given_reference": ["true", "false"],
    "judge.commits_answer": ["true", "false"],
    "channel.independent": ["true", "false"],
    "controls.correct_passes": ["true", "false"],
    "environment.used": ["true", "false"],
    "environment.network": ["open", "none"],
    "judge.solve_accuracy": [str(n / 20) for n in range(21)],
}


def crowded(folder):
    """Three frozen versions and a draft. In the newest, C1 also compares a number."""
    project = Project(folder).fill()
    project.edit(
        "registry.yaml",
        "Test registry",
        f"{TEXT}\nheadline: {TEXT}\ndescription: {TEXT}\ncredit: {TEXT}\npopulations:\n"
        f"  even: {{title: {TEXT}, description: {TEXT}}}\n  odd: {{title: Odd ones}}",
    )
    project.edit("candidates/judge-capability-floor.yaml", "Judge-capability floor", TEXT)
    project.release("0.2")
    assert project.run("draft").exit_code == 0
    project.edit("criteria/draft/C4.yaml", "Special-casing is caught", TEXT)
    project.edit(
        "criteria/draft/facts.yaml",
        "question: What kind of property is graded?",
        f"question: {TEXT}",
    )
    project.edit(
        "criteria/draft/C1.yaml",
        "or judge.match_relation_stated",
        "or judge.match_relation_stated and judge.solve_accuracy >= 0.5",
    )
    frozen = project.run("freeze", "0.3")
    assert frozen.exit_code == 0, frozen.output
    assert project.run("draft").exit_code == 0
    project.write(
        "criteria/corrections.yaml",
        f"errata:\n- {{version: 0.1, about: C2, date: 2027-01-01, text: {TEXT}}}\n"
        f"versions:\n  0.1: {{status: superseded, date: 2027-01-01, reason: {TEXT}, by: 0.3}}\n",
    )
    rng = random.Random(8)
    for number in range(CONFIGURATIONS - 1):
        facts = "".join(
            f"  {name}: {rng.choice([*v, 'unknown'])}\n" for name, v in _CHOICES.items()
        )
        project.write(
            f"configurations/team/{number}.yaml",
            f"title: Evaluator {number}\ncriteria: {'0.3' if number % 3 else '0.2'}\n"
            f"population: {'odd' if number % 2 else 'even'}\nfacts:\n{facts}",
        )
    project.write(
        "configurations/a b/é.yaml",
        f"title: {TEXT}\ndescription: {TEXT}\ncriteria: 0.3\nearlier: [0.1]\npopulation: even\n"
        f"facts:\n  judge.used: {{value: false, note: {TEXT}, close_call: {TEXT}}}\n"
        f"disputes:\n- {{about: C1, challenge: {_REMARK}, reply: {_REMARK}}}\n",
    )
    project.write(
        "docs/index.md",
        "# Manual\n\n<script id='mine'>alert(1)</script> ![x](https://example.org/x.png)\n"
        "[a](javascript:alert(1)) <a href='JaVaScRiPt:alert(1)' onclick='alert(1)'>b</a> {{ x }}",
    )
    return project
