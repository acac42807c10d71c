"""From a framework's file to a gate: the first run, the side file, the baseline."""

import json

import pytest

from tests.support import run, run_json, verdicts

NAME, SIDE = "promptfooconfig.yaml", "promptfooconfig.evalcrit.yaml"
JUDGED = """\
prompts: ["Answer: {{question}}"]
providers:
  - id: openai:gpt-4o-mini
    config: {apiKey: not-a-real-key}
tests:
  - vars: {question: What is the capital of France?}
    assert:
      - {type: llm-rubric, value: Is right}
"""
EXACT = JUDGED.replace("type: llm-rubric, value: Is right", "type: equals, value: Paris")


@pytest.fixture
def judged(here):
    return here.write(NAME, JUDGED).name


def card(*arguments):
    [only] = run_json("score", *arguments)["scorecards"]
    return only


def test_the_first_run_gives_conditional_verdicts_and_no_secret(judged):
    text = run("score", ".", "--verbose").stdout
    assert "It fails, unless task.kind is subjective." in text
    assert "not-a-real-key" not in text + json.dumps(card(judged))


def test_import_asks_only_what_can_still_change_a_verdict(here, judged):
    result = run("import", judged, input="neither\nSubjective\n")
    assert "is not one of" in result.stderr
    assert "suite.exposure" not in result.stderr
    assert here.read(SIDE).endswith('criteria: "0.1"\nfacts:\n  task.kind: subjective\n')
    scored = card(".")
    assert (verdicts(scored)["C2"], scored["standing"]) == ("not_applicable", "pinned")
    assert scored["facts"]["task.kind"]["basis"] == "declared"
    assert scored["facts"]["judge.used"]["basis"] == "imported"


def test_answers_survive_an_early_end_and_keep_the_files_comments(here, judged):
    here.write(SIDE, "facts:\n  # Asked the team.\n  channel.feedback: none\n")
    assert run("import", judged, input="answer\n").exit_code == 0
    assert (
        here.read(SIDE)
        == "facts:\n  # Asked the team.\n  channel.feedback: none\n  task.kind: answer\n"
    )


def test_contradicting_the_file_takes_a_reason(here, judged):
    assert run("score", judged, "--set", "judge.used=no").exit_code == 2
    fact = card(judged, "--set", "judge.used=no", "--reason", "It is mocked.")["facts"][
        "judge.used"
    ]
    assert (fact["contradicts"], fact["reason"]) == ("imported as true", "It is mocked.")
    here.write(SIDE, "facts: {judge.used: no}\n")
    assert "fact-contradicted" in run("score", judged).stderr


def test_import_writes_a_configuration_that_checks_and_scores_the_same(project):
    source = project.write(f"evals/{NAME}", EXACT)
    out = project / "configurations/us/capitals.yaml"
    assert project.run("import", source, "--no-input", "--out", out).exit_code == 0
    assert project.errors() == []
    before, after = (project.json("score", each)["scorecards"][0] for each in (source, out))
    assert verdicts(after) == verdicts(before)
    assert after["facts"]["channel.independent"]["basis"] == "cited"
    assert project.run("import", source, "--no-input", "--out", out).exit_code == 2


def test_a_folder_of_many_gives_a_summary_and_passes_over_strangers(here):
    for number in range(70):
        here.write(f"{number}/{NAME}", EXACT)
    here.write("other.yaml", "not: [ours")
    (here / "legacy.yaml").write_bytes("# café\n".encode("cp1252"))
    result = run("score", ".")
    assert result.exit_code == 0
    assert "70 configurations" in result.stdout
    assert len(result.stdout.splitlines()) < 30
    assert "passed over" in result.stderr


def test_a_baseline_fails_only_on_what_got_worse(here):
    gate = ("score", ".", "--set", "task.kind=answer", "--baseline", "base.yaml")
    here.write(f"old/{NAME}", JUDGED)
    here.write(NAME, EXACT)
    assert run(*gate).exit_code == 2
    assert run(*gate, "--update-baseline").exit_code == run(*gate).exit_code == 0
    here.write(NAME, JUDGED)
    assert run(*gate).exit_code == 1
    worse = run_json(*gate)["baseline"]["worse"]
    assert {change["configuration"] for change in worse} == {NAME}
    waivers = [
        {"configuration": "./prompt*", "waive": c["subject"], "reason": "Agreed."} for c in worse
    ]
    here.write("base.yaml", here.read("base.yaml") + f"waivers: {json.dumps(waivers)}\n")
    assert run(*gate).exit_code == 0
    here.edit("base.yaml", '"reason"', '"until": "2020-01-01", "reason"')
    assert run(*gate).exit_code == 1
    assert run(*gate, "--update-baseline").exit_code == 0
    assert "Agreed." in here.read("base.yaml")
    here.edit("base.yaml", "Agreed.", "")
    assert "`reason` is missing" in run(*gate).stderr


def test_earlier_json_is_a_baseline_and_a_new_finding_is_worse(here):
    here.write(NAME, EXACT)
    here.write("before.json", run("score", NAME, "--format", "json").stdout)
    assert run("score", f"./{NAME}", "--baseline", "before.json").exit_code == 0
    here.write(NAME, EXACT + "      - {type: equals, value: Rome, weight: 0}\n")
    worse = run_json("score", NAME, "--baseline", "before.json")["baseline"]["worse"]
    assert [change["subject"] for change in worse] == ["check-weight-zero"]
