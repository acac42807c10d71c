import json
import socket
import subprocess
import sys
import time
import urllib.request

from tests.support import JUDGE, Folder


def test_a_failed_build_leaves_the_last_site(project):
    project.run("build")
    before = Folder(project / "site").snapshot()
    project.write("configurations/a/b.yaml", "title: [")
    assert project.run("build").exit_code == 1
    assert before
    assert Folder(project / "site").snapshot() == before


def test_out_loses_stale_pages_and_keeps_the_users_files(project, here):
    here.write("out/CNAME", "example.org")
    card = project.write("configurations/a/b.yaml", JUDGE)
    project.run("build", "--out", here / "out")
    assert (here / "out/scorecards/a/b/v0.1/index.html").is_file()
    card.unlink()
    project.run("build", "--out", here / "out")
    assert not (here / "out/scorecards").exists()
    assert here.read("out/CNAME") == "example.org"


def test_out_never_overwrites_a_users_file(project, here):
    here.write("out/index.html", "Mine")
    assert project.run("build", "--out", here / "out").exit_code == 2
    assert [path.name for path in (here / "out").iterdir()] == ["index.html"]


def test_a_users_file_where_a_folder_must_go_is_named(project, here):
    here.write("out/scorecards/a", "Mine")
    project.write("configurations/a/b.yaml", JUDGE)
    refused = project.run("build", "--out", here / "out")
    assert "scorecards/a is in the way" in " ".join(refused.stderr.split())
    assert here.read("out/scorecards/a") == "Mine"


def test_serve_shows_excerpts_and_follows_edits(project):
    cited = project.json("cite", project.write("judge.py", "SEEN_ONLY_LOCALLY = 1\n"), "1")
    project.write(
        "configurations/a/b.yaml", f"{JUDGE}    evidence: {json.dumps(cited['evidence'])}\n"
    )
    project.run("build")
    assert "SEEN_ONLY_LOCALLY" not in project.read("site/scorecards/a/b/v0.1/index.html")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def shows(words):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(300):
            try:
                with direct.open(
                    f"http://127.0.0.1:{port}/scorecards/a/b/v0.1/", timeout=30
                ) as page:
                    if words in page.read().decode():
                        return True
            except OSError:
                pass
            time.sleep(0.2)
        return False

    command = [sys.executable, "-m", "evalcrit", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=project.path) as server:
        try:
            assert shows("SEEN_ONLY_LOCALLY")
            project.edit("configurations/a/b.yaml", "Support-bot", "Renamed")
            assert shows("Renamed answer judge")
        finally:
            server.terminate()
