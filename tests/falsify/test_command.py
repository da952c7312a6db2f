import json
import os
import signal
import subprocess
import sys
import time

import pytest

from checks.cli.main import main
from checks.falsify import runner


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(capsys, *words):
    status = main([*words, "--json"])
    return status, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["bellec.thm6"], 0),
        (["bellec.thm7"], 0),
        (["mendelson.lemma1_7"], 0),
        (["bellec.eq4", "--tighten", "4"], 1),
    ],
)
def test_known_faults_are_found_and_replay(capsys, words, status):
    code, found = command(capsys, "falsify", *words, "--seed", "7", "--jobs", "1", "--budget", "600")
    (claim,) = found["claims"]
    assert (code, claim["id"], claim["falsified"]) == (status, words[0], True)
    assert claim["worst_ratio"] >= claim["low"] >= claim["counterexample"]["low"] > 1
    code, again = command(capsys, "replay", claim["file"])
    assert code == 0 and again["low"] == pytest.approx(claim["counterexample"]["low"])


def test_a_true_tightening_is_not_falsified(capsys):
    code, found = command(capsys, "falsify", "bellec.eq4", "--tighten", "2.4", "--jobs", "1", "--budget", "1")
    assert code == 0 and not found["claims"][0]["falsified"]
    assert 0.2 < found["claims"][0]["low"] < 1


def test_the_text_says_how_to_replay(capsys, toy):
    assert main(["falsify", toy, "toy.mean", "--tighten", "2", "--jobs", "1"]) == 1
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "hullcheck replay" in line]
    assert main(line.split()[2:]) == 0
    assert "toy.mean tightened by 2: falsified" in capsys.readouterr().out


def test_the_text_says_how_to_resume(capsys, toy):
    assert main(["falsify", toy, "toy.mean", "--folder", "other", "--jobs", "1", "--budget", "0.01"]) == 0
    line = capsys.readouterr().out.splitlines()[-1]
    command(capsys, "falsify", toy, "toy.mean", "--folder", "other", "--jobs", "1", "--budget", "0.01")
    _, found = command(capsys, *line.split()[1:], "--jobs", "1", "--budget", "0.01")
    assert found["file"] == os.path.join("other", "run-1.json")


@pytest.mark.parametrize(
    ("name", "status"), [("toy.broken", 2), ("toy.guarded", 3), ("toy.loose", 3), ("toy.nothing", 2)]
)
def test_exit_status(toy, name, status):
    assert main(["falsify", toy, name, "--jobs", "1", "--budget", "0.01"]) == status


def test_a_search_leaves_nothing_in_the_working_folder(toy, tmp_path, monkeypatch):
    monkeypatch.delenv("HYPOTHESIS_STORAGE_DIRECTORY", raising=False)
    script = (
        f"from checks.falsify import falsify; assert falsify([{toy!r}, 'toy.mean'], seed=0, n_jobs=1).claims[0].low"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGTERM, "1"), (signal.SIGKILL, "2")])
def test_a_killed_run_keeps_its_findings_and_leaves_no_worker(capsys, toy, tmp_path, stop, jobs):
    script = "import sys; from checks.cli.main import main; sys.exit(main())"
    words = ["falsify", toy, "toy.edge", "toy.mean"]
    line = [sys.executable, "-c", script, *words, "--jobs", jobs, "--budget", "600"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as child:
        while not list(tmp_path.glob("falsify-runs/toy.edge-*.json")) and child.poll() is None:
            time.sleep(0.05)
        os.kill(child.pid, stop)
        # The output stays open for as long as any worker lives.
        try:
            said = child.communicate(timeout=100)[0].decode()
        finally:
            child.kill()
    if stop == signal.SIGTERM:
        assert child.returncode == 130 and "Interrupted" in said
    _, found = command(capsys, *words, "--resume", "--jobs", "1", "--budget", "0.01")
    assert [claim["falsified"] for claim in found["claims"]] == [True, False]
    assert len(list(tmp_path.glob("falsify-runs/*.json"))) == 2


def test_a_signal_whose_interrupt_is_dropped_still_stops_the_run(toy, monkeypatch):
    search_round = runner.search_round

    class Finalised:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    def deaf_round(*arguments):
        Finalised()
        return search_round(*arguments)

    monkeypatch.setattr(runner, "search_round", deaf_round)
    assert main(["falsify", toy, "toy.mean", "--jobs", "1", "--budget", "5"]) == 130


def test_a_dask_cluster_runs_a_users_experiment(capsys, toy):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    with distributed.LocalCluster(**options) as cluster:
        code, found = command(capsys, "falsify", toy, "toy.edge", "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    assert code == 1 and found["claims"][0]["falsified"]


DEFINED = """
from checks.falsify import Instance, Integer, Random, Real, experiment
from theory import Paper

paper = Paper("mine")
sorts = {"X": "random[]", "n": "integer"}
paper.define("chi2(X, n)", "sum(X[i]**2 for i in range(n))", given=sorts)
normals = ["independent(X[i] for i in range(n))", "all(normal(X[i], 0, 1) for i in range(n))"]
setting = dict(given=sorts, assume=["20 <= n <= 200", "16 <= x <= 20", *normals], failure="exp(-x)")
paper.claim("short", claim="chi2(X, n) <= n + 2*sqrt(n*x)", **setting)
paper.claim("whole", claim="chi2(X, n) <= n + 2*sqrt(n*x) + 2*x", **setting)
paper.claim("count", given={"n": "integer"}, assume=["1 <= n <= 9"], claim="sum(1 for i in range(n)) <= n")
paper.claim("series", claim="sum(1/k**2 for k in range(1, inf)) <= 2")

paper.define("gaussian(X, n)", " and ".join(normals), given=sorts)
fast = paper.claim("fast", claim="chi2(X, n) <= n + 2*sqrt(n*x)", **{**setting, "assume": ["gaussian(X, n)"]})

@experiment(fast, n=Integer(20, 200), x=Real(16, 20))
def exact(n, x):
    terms = {"gaussian": True, "chi2": Random(lambda drawn: drawn)}
    return Instance({"n": n, "x": x}, terms, sample=lambda generator, size: generator.chisquare(n, size))
"""


def test_a_paper_with_definitions_needs_no_experiment(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(DEFINED)
    status, found = command(capsys, "falsify", "mine.py", "--seed", "0", "--jobs", "1", "--budget", "0.01")
    broken = {claim["id"]: claim["falsified"] for claim in found["claims"]}
    assert broken == {"mine.short": True, "mine.whole": False, "mine.count": False, "mine.fast": True}
    assert status == 1 and list(found["left_out"]) == ["mine.series"]
    assert all(isinstance(claim["point"]["n"], int) for claim in found["claims"])
    assert command(capsys, "replay", found["claims"][0]["file"], "mine.py")[0] == 0
