import os

import pytest

from evalcrit.workflows import parallel
from tests.support import JUDGE, Folder


@pytest.fixture
def three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "_usable_cores", lambda: 3)
    monkeypatch.setattr(parallel, "LEAST_SHARE", 2)


pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="it runs in one process here"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),  # the test runner's threads
    pytest.mark.usefixtures("three_cores"),
]


def test_results_come_in_order_from_several_processes():
    results = parallel.in_parallel(lambda n: (n, os.getpid()), range(11))
    assert [n for n, _ in results] == list(range(11))
    assert len({process for _, process in results}) == 3
    for _, process in results[4:]:
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)


def test_the_share_of_a_child_that_dies_is_done_again():
    parent = os.getpid()
    assert parallel.in_parallel(
        lambda n: n if os.getpid() == parent else os._exit(1), range(9)
    ) == [*range(9)]


def test_a_childs_error_is_raised_here():
    with pytest.raises(ZeroDivisionError):
        parallel.in_parallel(lambda n: 1 / (n - 8), range(9))


def test_findings_and_the_site_are_those_of_one_process(project, monkeypatch):
    for number in range(9):
        project.write(f"configurations/a/{number}.yaml", JUDGE.replace("Support", str(number)))

    def outputs():
        assert project.run("build").exit_code == 0
        broken = project.write("configurations/z/z.yaml", JUDGE.replace("judge.used", "judge.usde"))
        found = project.errors()
        broken.unlink()
        return Folder(project / "site").snapshot(), found

    site, found = outputs()
    monkeypatch.setattr(parallel, "_usable_cores", lambda: 1)
    assert (site, found) == outputs()
    assert [each["rule"] for each in found] == ["unknown-fact"]
