import json

import numpy as np
import pytest

from checks import risk_guarantee
from checks.cli.main import main
from numerics import Hull, gaussian_width

DESIGN = np.random.default_rng(0).standard_normal((7, 4))


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("$x_$.csv", DESIGN, delimiter=",", header="a,b,c,y", comments="")

    def run(command, *options, status=0):
        assert main([command, "$x_$.csv", *options]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def test_width_is_that_of_the_columns(run):
    document = json.loads(run("width", "--radius", "2", "--seed", "3", "--drop", "y", "--symmetric", "--json"))
    expected = gaussian_width(Hull(DESIGN[:, :3].T, symmetric=True), 2, rng=3)
    assert document["estimate"] == pytest.approx(expected.estimate)
    assert document["data"]["columns"] == ["a", "b", "c"]


def test_without_a_radius_the_curve_reaches_the_whole_hull(run):
    curve = json.loads(run("width", "--draws", "300", "--json"))
    whole = json.loads(run("width", "--draws", "300", "--radius", "inf", "--json"))
    assert curve["estimate"] == sorted(curve["estimate"])
    assert curve["estimate"][-1] == pytest.approx(whole["estimate"])


def test_plot(run, tmp_path):
    assert "Wrote w.png" in run("width", "--centre", "--radius", "1", "--draws", "100", "--plot", "w.png")
    assert (tmp_path / "w.png").read_bytes().startswith(b"\x89PNG")
    assert "ends in .png" in run("width", "--plot", "$x_$.csv", status=2)


def test_bound_matches_python_and_states_its_assumptions(run):
    options = ["--sigma", "0.7", "--lasso", "2", "--confidence", "0.99", "--draws", "200"]
    document = json.loads(run("bound", *options, "--json"))
    expected = risk_guarantee(DESIGN, 0.7, lasso=2, confidence=0.99, n_draws=200, rng=0)
    assert [document[name] for name in ("paper", "sharp", "measured")] == [
        expected.paper,
        expected.sharp,
        expected.measured,
    ]
    text = run("bound", *options)
    for fact in ("7 rows and 4 columns", "Gaussian", "known", "no intercept", "give --drop y"):
        assert fact in text
    printed = float(next(line for line in text.splitlines() if line.startswith("  measured")).split()[1])
    assert 1 <= printed / expected.measured < 1.001


def test_bound_names_the_hypothesis_that_fails(run):
    assert "needs M >= 2" in run("bound", "--sigma", "1", "--columns", "a")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["width", "--radius", "0.01"], "least radius"),
        (["width", "--radius", "-1"], "non-negative"),
        (["width", "--seed", "-1"], "--seed"),
        (["bound", "--sigma", "nan"], "sigma"),
        (["bound"], "--response"),
        (["bound", "--response", "yy"], "did you mean 'y'"),
        (["bound", "--sigma", "1", "--lasso", "1,2"], "separated by spaces"),
        (["bound", "--sigma", "1", "--confidence", "95"], "between 0 and 1"),
    ],
)
def test_bad_input(run, arguments, message):
    assert message in run(*arguments, status=2)


def test_bound_fits_the_response_and_prints_that_fit(run):
    options = ["--response", "y", "--intercept", "--draws", "100", "--lasso", "0.2", "1"]
    expected = risk_guarantee(DESIGN[:, :3], response=DESIGN[:, 3], lasso=[0.2, 1], intercept=True, n_draws=100, rng=0)
    document = json.loads(run("bound", *options, "--json"))
    assert (document["measured"], document["fit"]["coef"]) == (expected.measured, list(expected.fit.coef))
    assert document["data"]["columns"] == ["a", "b", "c"]
    text = run("bound", *options)
    for fact in (f"{expected.fit.intercept:.10g}", f"{max(expected.fit.coef, key=abs):.10g}", "sigma <=", "chosen"):
        assert fact in text


def test_the_file_may_follow_the_radii(run, capsys):
    assert main(["bound", "--sigma", "1", "--lasso", "2", "$x_$.csv"]) == 0
    assert capsys.readouterr().out == run("bound", "--sigma", "1", "--lasso", "2")
