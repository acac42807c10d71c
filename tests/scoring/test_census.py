from tests.support import JUDGE

POPULATIONS = """\
populations:
  judges: {title: Judges}
  ours: {title: Our own, in_census: no}
title:"""


def test_counts_have_denominators_and_are_never_pooled(project):
    project.edit("registry.yaml", "title:", POPULATIONS)
    project.release("0.2")
    passing = JUDGE.replace("value: false", "value: true") + "  judge.decides_by: match\n"
    for name, text in {
        "fails": JUDGE + "  judge.on_error: drops\npopulation: judges\n",
        "passes": passing + "population: judges\n",
        "silent": 'title: Silent\ncriteria: "0.1"\npopulation: judges\n',
        "newer": JUDGE.replace("0.1", "0.2") + "population: judges\n",
        "ours": passing + "population: ours\n",
    }.items():
        project.write(f"configurations/a/{name}.yaml", text)
    census = project.json("census")
    assert [(g["criteria"], g["total"]) for g in census["groups"]] == [("0.2", 1), ("0.1", 3)]
    assert census["left_out"] == ["a/ours"]
    group = census["groups"][1]
    c1, c2 = group["verdicts"][:2]
    assert c1["counts"] == {"pass": 1, "fail": 1, "insufficient_evidence": 1, "not_applicable": 0}
    assert (c1["decided"], c1["pass_rate"], c2["pass_rate"]) == (2, 0.5, None)
    on_error = next(each for each in group["reported"] if each["fact"] == "judge.on_error")
    assert (on_error["counts"]["drops"], on_error["unknown"]) == (1, 2)
    assert "1 of 2 decided" in project.run("census").stdout


def test_a_broken_file_stops_the_count(project):
    project.write("configurations/a/good.yaml", JUDGE)
    project.write("configurations/a/bad.yaml", "title: [")
    result = project.run("census")
    assert (result.exit_code, result.stdout) == (2, "")
