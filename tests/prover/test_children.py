"""The child processes: what they import, when they end, and that the search is not believed."""

import math
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from theory import Paper, best_constant, prove
from theory.checked import checkers
from theory.children import TIME_LEFT, Children
from theory.ledger.verdicts import Ledger
from theory.search import solve as search

PATIENCE = 120


def test_a_child_runs_any_function_and_survives_its_errors():
    children = Children("math")
    assert children.call(math.hypot, 3, 4, timeout=PATIENCE) == 5
    (child,) = children.idle
    with pytest.raises(ValueError, match="domain"):
        children.call("math:sqrt", -1, timeout=PATIENCE)
    assert 0 < children.call(float, TIME_LEFT, timeout=PATIENCE) <= PATIENCE
    assert children.idle == [child]
    with pytest.raises(TimeoutError):
        children.call(time.sleep, 1000, timeout=0.05)
    assert child.process.poll() is not None


def test_a_child_imports_what_its_parent_would(tmp_path, monkeypatch):
    (tmp_path / "flint.py").write_text("def origin(): return 'first on the path'")
    monkeypatch.syspath_prepend(tmp_path)
    children = Children("math")
    assert children.call("flint:origin", timeout=PATIENCE) == "first on the path"
    children.stop()


def test_the_checking_process_holds_no_search():
    assert prove("x^2 >= 0", timeout=PATIENCE).verdict == "proved"
    loaded = checkers.call(eval, "list(__import__('sys').modules)", timeout=PATIENCE)
    assert "theory.proof.checker" in loaded and "theory.search" not in loaded


@pytest.mark.parametrize("relabel", [True, False])
def test_a_false_certificate_is_not_believed(monkeypatch, relabel):
    honest = prove("x^2 >= 0", timeout=PATIENCE).certificate

    def lie(problem, *_, **__):
        return search.Outcome("proved", replace(honest, problem=problem) if relabel else honest, "")

    monkeypatch.setattr(search, "solve", lie)
    result = prove("x^2 >= 1", timeout=PATIENCE)
    assert result.verdict == "undecided" and "rejected" in result.reason
    assert Ledger().result(Paper("own").claim("a", claim="x*x >= 1")).verdict == "undecided"
    assert best_constant("x^2 >= 1 - c*x", "c", timeout=2).label == "undecided"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a child inside a long call ends at its time limit")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_busy_child_ends_with_its_parent(name):
    # The power holds the interpreter's lock, as Arb does.
    work = "print('busy', flush=True); 9**9**10"
    script = f"from theory.children import Children; Children('math').call(exec, {work!r}, timeout=1e5)"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline() == b"busy\n"
        parent.send_signal(getattr(signal, name))
        # The pipe closes only when the child has gone too.
        assert parent.communicate(timeout=PATIENCE)[1] == b""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_inside_z3_stops():
    script = """
import os, signal, threading, time
from theory.proof.sequent import Sequent
from theory.proof.smt import Encoding
from theory.prover import read_problem

def press():
    while True:
        time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGINT)

hard = Encoding(Sequent.of(read_problem("x^3 + y^3 + z^3 != 114", [], list("xyz"))), True)
signal.signal(signal.SIGINT, lambda *_: None)  # so that only z3 hears it
threading.Thread(target=press, daemon=True).start()
try:
    hard.decide(2**31)
except KeyboardInterrupt:
    print("stopped", flush=True)
os._exit(0)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE).stdout == b"stopped\n"
