"""The reports of the four studies on one card, in a browser."""

import shutil

from tests.support import ROOT, run

STUDIES = {
    "trace": ["sql-agent-trace"],
    "outcomes": ["labels/before.csv"],
    "compare": ["labels/before.csv", "labels/after.csv", "--target=stuck_loop"],
    "agree": ["labels/labels.csv"],
}
CUT_OFF = """boxes => boxes
    .filter(box => box.querySelector('.ec-interval') && box.scrollWidth > box.clientWidth)
    .map(box => box.innerText)"""


def test_their_rates_and_verdicts_fit_a_phone(project, visit, axe, monkeypatch):
    for name in ("sql-agent-trace", "labels"):
        shutil.copytree(ROOT / "examples" / name, project / name)
    monkeypatch.chdir(project.path)
    for name, arguments in STUDIES.items():
        assert run(name, *arguments, "--report", f"{name}.report.json").exit_code == 0
    reports = ", ".join(f"{name}.report.json" for name in STUDIES)
    project.write("configurations/a/b.yaml", f'title: B\ncriteria: "0.1"\nreports: [{reports}]\n')
    assert project.run("build").exit_code == 0
    visitor = visit(project / "site", viewport={"width": 375, "height": 800}, color_scheme="dark")
    page = visitor.open("scorecards/a/b/v0.1/", ready=".ec-scroll .ec-interval")
    assert page.eval_on_selector_all(".ec-scroll", CUT_OFF) == []
    assert visitor.violations(axe) == []
