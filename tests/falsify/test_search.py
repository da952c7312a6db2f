import json
import math
import shutil
from dataclasses import FrozenInstanceError
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from checks.falsify import (
    Instance,
    Integer,
    Mean,
    Real,
    experiment,
    falsify,
    has_experiments,
    ratio_map,
    replay,
    runner,
    tester,
)
from checks.falsify.boundaries import Boundary, boundaries
from checks.falsify.confidence import Level
from checks.falsify.forced import MOST_VALUES
from checks.falsify.measure import Trial, read
from checks.falsify.reading import Reading
from checks.falsify.results import Candidate, Findings
from checks.falsify.subjects import select
from theory.formula.parse import parse_formula
from theory.formula.tree import variable


def run(toy, name, **options):
    return falsify([toy, f"toy.{name}"], **{"seed": 0, "n_jobs": 1, **options}).claims[0]


@pytest.mark.parametrize("name", ["tail", "mean", "median"])
def test_an_exactly_tight_claim_survives_and_a_slightly_tighter_one_does_not(toy, name):
    result = run(toy, name, rounds=2)
    assert result.status == "not falsified"
    assert 0.9 < result.low <= 1 <= (result.high or math.inf)
    assert run(toy, name, rounds=3, tighten=1.1).falsified


def test_a_lower_bound_on_a_mean_cannot_be_tested_without_a_ceiling(toy):
    assert run(toy, "mean_from_below", tighten=100).status == "powerless"


def test_a_fault_in_a_sliver_beside_a_vanishing_log_is_found_and_shrunk(toy):
    result = run(toy, "edge", rounds=3)
    simplest = result.counterexample.point
    assert result.falsified and "vanishes" in result.near
    assert 0 <= math.log(simplest["a"] * simplest["x"]) < 1e-6
    assert simplest["unused"] == 1 and 1.0 in (simplest["a"], simplest["x"])


def test_a_hypothesis_on_an_estimated_term_must_be_confirmed_too(toy):
    assert run(toy, "guarded").status == "not measured"


def test_a_fraction_where_the_claim_takes_an_integer_is_an_error_and_no_counterexample(toy):
    result = run(toy, "whole")
    assert not result.falsified and "takes x to be an integer" in result.error


def test_sides_that_are_only_close_do_not_falsify_an_inequation(toy):
    assert run(toy, "unequal").low == 0


def test_an_equation_of_whole_numbers_must_hold_exactly():
    subject = select(["bellec.eq3"])[0]
    equation = parse_formula("n == M")
    readings = (Reading(subject, Instance({"n": 10**12 + off, "M": 10**12}, {})) for off in (0, 1))
    assert [bool(reading.meets(equation)) for reading in readings] == [True, False]


def test_the_search_climbs_into_a_narrow_set_of_hypotheses(toy):
    assert run(toy, "narrow").worst_ratio == pytest.approx(0.5, rel=0.05)


def test_an_unspecified_constant_is_forced_and_never_falsified(toy):
    result = run(toy, "unspecified")
    assert (result.status, result.falsified, result.constants) == ("constants forced", False, {"c": 1})
    assert result.low > 3
    name, relation, value = result.forced[0].split()
    assert (name, relation) == ("c", ">") and 3.6 < float(value) < 4


def test_a_constant_chosen_by_the_draws_pays_for_the_choice(toy):
    reading = read(select([toy, "toy.tail"])[0], {"a": 1.0, "x": 1.0, "unused": 1})
    trial = Trial(reading, Level(1e-6, 2000), 2000, np.random.default_rng(0))
    assert 0 < trial.low(among=MOST_VALUES) < trial.low() < 1


def test_a_very_loose_bound_is_powerless_however_it_is_tightened(toy):
    assert run(toy, "loose").status == run(toy, "loose", tighten=1e4).status == "powerless"


def test_a_broken_experiment_is_named_and_spares_the_others(toy):
    found = falsify([toy, "toy.broken", "toy.mean"], seed=0, n_jobs=1)
    assert "no value for the term missing" in found["toy.broken"].error
    assert found["toy.mean"].status == "not falsified"


def test_results_are_frozen_json_and_the_same_for_any_number_of_workers(toy):
    alone, spread = (falsify([toy, "toy.tail", "toy.edge"], seed=3, n_jobs=jobs) for jobs in (1, 2))
    assert alone == spread
    assert json.loads(json.dumps(alone.to_json(), allow_nan=False))["claims"][0]["visited"]
    with pytest.raises(FrozenInstanceError):
        alone.claims[0].falsified = True


def test_resuming_keeps_findings_reuses_no_draws_and_spends_under_one_in_a_million(toy, tmp_path, monkeypatch):
    spent = []
    measure = tester.measure

    def recording(reading, point, tighten, level, entropy, deadline):
        spent.append((level.alpha, entropy))
        return measure(reading, point, tighten, level, entropy, deadline)

    monkeypatch.setattr(tester, "measure", recording)
    first = falsify([toy, "toy.mean", "toy.edge"], seed=1, n_jobs=1, folder=tmp_path)
    later = falsify([toy, "toy.tail", "toy.mean"], n_jobs=1, folder=tmp_path, resume=True)
    assert later.seed == 1 and later.file == first.file
    assert later["toy.mean"].examples > first["toy.mean"].examples
    assert later["toy.mean"].low >= first["toy.mean"].low
    assert len({entropy for _, entropy in spent}) == len(spent) >= 4
    # Shares 1/2, 1/6, 1/12 go to the claims in order of arrival, and again to their rounds and their tests.
    assert [alpha * 1e6 for alpha, _ in (spent[0], *spent[-2:])] == pytest.approx([1 / 8, 1 / 48, 1 / 24])
    assert sum(alpha for alpha, _ in spent) < 1e-6


def test_a_resumed_run_keeps_no_counterexample_that_a_mended_experiment_lacks(toy, tmp_path):
    paper, text = tmp_path / "toy.py", Path(toy).read_text()
    paper.write_text(text.replace("exponential(a, size)", "exponential(2 * a, size)"))
    assert run(str(paper), "mean", folder=tmp_path).falsified
    paper.write_text(text)
    with pytest.raises(ValueError, match="its experiment has changed"):
        run(str(paper), "mean", folder=tmp_path, resume=True)


def test_compiling_is_not_charged_to_the_budget(toy, monkeypatch):
    clock, order = SimpleNamespace(now=0.0), []

    def compile_once(tester, leaders, queue):
        compiling = 0 if order else 100
        order.append(tester.subject.id)
        clock.now += 1 + compiling
        return runner._Round(tester.subject.id, Findings(examples=1), tester.effort, 1, compiling)

    monkeypatch.setattr(runner, "time", SimpleNamespace(time=lambda: clock.now))
    monkeypatch.setattr(runner, "_timed_round", compile_once)
    falsify([toy, "toy.mean", "toy.tail"], budget=10, n_jobs=1)
    assert len(order) > 4 and clock.now <= 111


def test_the_shortest_budget_is_shared_among_all_the_claims(toy):
    found = falsify([toy, "toy.tail", "toy.mean", "toy.median", "toy.loose"], budget=1e-3, seed=0, n_jobs=1)
    assert all(result.low > 0 for result in found.claims)


def test_every_bundled_parameter_has_a_meaning():
    assert all(one.meaning for subject in select([]) for one in subject.experiment.parameters.values())


def test_a_users_strategy_is_searched_shrunk_and_replayed(tmp_path):
    (tmp_path / "lists.py").write_text("""
from hypothesis import strategies as st
from checks.falsify import Instance, experiment
from theory import Paper, Term

claim = Paper("lists", terms=[Term("total(v)", "its sum")]).claim("small", claim="total(v) <= 10")
summed = experiment(claim, v=st.lists(st.integers(0, 50)))(lambda v: Instance({"v": v}, {"total": sum}))
""")
    (result,) = falsify([str(tmp_path / "lists.py")], seed=0, n_jobs=1, folder=tmp_path).claims
    assert result.counterexample.point == {"v": [16]}
    assert replay(result.file, [str(tmp_path / "lists.py")])[0].falsified


def test_a_counterexample_saved_before_a_parameter_was_added_still_replays():
    (path,) = Path(__file__).with_name("version1").glob("bellec.thm6-*.json")
    assert replay(path)[0].falsified


def test_files_of_version_1_still_open(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("version1"), tmp_path / "runs")
    paper, (counterexample,) = str(folder / "coin.py"), folder.glob("coin.*.json")
    assert replay(counterexample, [paper])[0].falsified
    found = falsify([paper], n_jobs=1, folder=folder, resume=True)
    assert [result.status for result in found.claims] == ["not falsified", "falsified"]


def test_a_released_run_goes_on_although_a_claim_has_lost_a_parameter(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("restated"), tmp_path / "runs")
    (found,) = falsify(rounds=1, n_jobs=1, folder=folder, resume=True).claims
    assert found.id == "mendelson.thm4_1.repaired" and found.point and "r" not in found.point


def test_a_new_run_overwrites_no_earlier_one(toy, tmp_path):
    files = {falsify([toy, "toy.loose"], seed=0, n_jobs=1, folder=tmp_path).file for _ in range(2)}
    assert len(files) == 2 == len(list(tmp_path.glob("*.json")))
    with pytest.raises(ValueError, match="seed 0"):
        falsify([toy], seed=1, folder=tmp_path, resume=True)
    with pytest.raises(ValueError, match="name its targets"):
        falsify(folder=tmp_path, resume=True)


def test_a_run_is_resumed_by_its_targets_and_by_one_search_at_a_time(toy, tmp_path):
    first, _ = (falsify([toy, name], seed=0, n_jobs=1, folder=tmp_path) for name in ("toy.mean", "toy.loose"))

    def resume_too(_):
        with pytest.raises(ValueError, match="in use"):
            falsify([toy], n_jobs=1, folder=tmp_path, run=1)

    assert falsify([toy, "toy.mean"], n_jobs=1, folder=tmp_path, resume=True, progress=resume_too).file == first.file


def test_an_interrupt_returns_what_was_found(toy, tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    found = falsify([toy, "toy.mean"], rounds=9, seed=0, n_jobs=1, folder=tmp_path, progress=interrupt)
    assert found.interrupted and found.claims[0].low > 0.9


@pytest.fixture(scope="module")
def saved(toy, tmp_path_factory):
    return run(toy, "mean", tighten=2, folder=tmp_path_factory.mktemp("runs"))


def test_a_counterexample_replays_exactly(toy, saved):
    again, tighten = replay(saved.file, [toy])
    assert again.falsified and tighten == 2
    assert (again.point, again.low) == (saved.counterexample.point, saved.counterexample.low)


def altered(saved, tmp_path, field, value):
    with open(saved.file) as file:
        document = json.load(file)
    (document if field in document else document["measurement"])[field] = value
    (tmp_path / "altered.json").write_text(json.dumps(document))
    return tmp_path / "altered.json"


def test_a_replay_trusts_no_saved_figure(toy, saved, tmp_path):
    assert not replay(altered(saved, tmp_path, "tighten", 1), [toy])[0].falsified


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("version", 3, "version 3"),
        ("alpha", 0.5, "alpha may be at most"),
        ("draws", 10**12, "draws at most"),
        ("point", {"a": -1, "x": 1, "unused": 1}, "outside the parameters"),
        ("id", "toy.tail", "has changed"),
        ("id", "toy.py", "not the id of a claim"),
        ("measurement", [], "cannot be read"),
    ],
)
def test_an_altered_file_is_refused(toy, saved, tmp_path, field, value, message):
    with pytest.raises(ValueError, match=message):
        replay(altered(saved, tmp_path, field, value), [toy])


def test_a_replay_runs_no_paper_that_was_not_named(saved):
    with pytest.raises(ValueError, match="name the Python file"):
        replay(saved.file)


def test_a_map_passes_through_its_point_and_leaves_out_what_is_undefined(toy):
    found = ratio_map("toy.edge", at={"a": 2.0, "x": 1.0, "unused": 1}, size=5, targets=[toy])
    assert (found.x_name, found.y_name) == ("a", "x")
    assert found.ratios[found.y.index(1.0)][found.x.index(2.0)] == pytest.approx(1e-3 / math.log(2) ** 0.5, rel=0.2)
    assert found.ratios[0][0] is None


def test_boundaries_are_read_from_the_formula():
    meanings = [boundary.meaning for boundary in boundaries(select(["bellec.thm6"])[0].statement)]
    assert any(text.startswith("log(") and text.endswith("vanishes") for text in meanings)
    assert any(text.startswith("min(") and text.endswith("switches") for text in meanings)


def test_a_boundary_whose_sides_are_hundreds_of_digits_apart_has_a_gap(toy):
    boundary, subject = Boundary(variable("a"), variable("x"), ""), select([toy])[0]
    assert boundary.gap(subject, {"a": 1e-200, "x": 1e200, "unused": 1}) == pytest.approx(-400 * math.log(10))


def test_a_long_run_starts_afresh_now_and_then(toy, monkeypatch):
    inherited = []

    def search_round(tester, leaders):
        inherited.append(bool(leaders))
        return Findings(1, leaders=(Candidate({"a": 1.0, "x": 1.0, "unused": 1}),))

    monkeypatch.setattr(runner, "search_round", search_round)
    run(toy, "mean", rounds=5)
    assert inherited == [False, True, True, False, True]


def test_an_id_selects_that_claim_alone(toy):
    assert [subject.id for subject in select(["bellec.prop1"])] == ["bellec.prop1"]
    assert len(select([toy])) == 12
    assert has_experiments([toy]) and not has_experiments(["bellec.eq12"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: falsify(["bellec.eq12"]), "no experiment"),
        (lambda: falsify(["bellec.thm66"]), "did you mean"),
        (lambda: falsify("bellec.thm6"), "must be a list"),
        (lambda: falsify(budget=-1), "budget"),
        (lambda: falsify(tighten=0), "tighten"),
        (lambda: falsify(seed=-1), "seed"),
        (lambda: Real(1, 1), "low < high"),
        (lambda: Integer(1, 2.5), "integers"),
        (lambda: Mean(print), "floor"),
        (lambda: experiment(n=Integer(1, 2)), "claims first"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_draws_made_outside_the_search_are_refused():
    subject = select(["bellec.eq3"])[0]
    instance = Instance({"M": 2, "n": 2, "s": 1.0}, {"width": np.ones(9)})
    with pytest.raises(ValueError, match="must be one number"):
        Reading(subject, instance).ratio(subject.statement.conclusion)


def test_pressing_on_a_constant_leaves_the_stated_result_and_loses_nothing_forced():
    once, twice = (falsify(["mendelson.lemma3_4"], rounds=n, seed=0, n_jobs=1).claims[0] for n in (1, 2))
    assert twice.point == once.point and twice.examples > once.examples
    assert float(twice.forced[0].split()[-1]) <= float(once.forced[0].split()[-1]) < 0.3
