import json
from fractions import Fraction

import pytest
import sympy as sp

from checks.cli.main import main
from theory import Answer, Certificate, CertificateError, check, prove, to_sympy


def ask(claim, assume=(), integers="", exists="", eventually=None):
    result = prove(claim, assume, integers.split(), timeout=300, exists=exists.split(), eventually=eventually)
    assert check(Answer.from_json(json.loads(json.dumps(result.certificate.to_json())))) == result.verdict
    return result


@pytest.mark.parametrize(
    ("claim", "assume", "names", "works"),
    [
        ("x^10 <= C*exp(x)", ["x > 0"], "C", lambda C: (10 / 2.718281829) ** 10 <= C <= 10**6),
        ("1 - exp(-x) >= c*min(x, 1)", ["x > 0"], "c", lambda c: 0.3 <= c <= 0.6322),
        ("c*(a+b)^2 <= a^2 + b^2 <= C*(a+b)^2", ["a > 0", "b > 0"], "c C", lambda c, C: c <= 0.5 and C >= 1),
        ("log(1+x) >= x/2", ["0 < x <= c"], "c", lambda c: c <= 2.52),
        ("(a+b)^2 - (a-b)^2 == C*a*b", [], "C", lambda C: C == 4),
        ("x <= C", ["x <= 1", "2.1 < C < 2.2"], "C", lambda C: 2.1 < C < 2.2),
    ],
)
def test_a_constant_is_found(claim, assume, names, works):
    result = ask(claim, assume, exists=names)
    assert result.verdict == "proved"
    assert all(isinstance(value, Fraction) and value > 0 for value in result.constants.values())
    assert works(**result.constants)


@pytest.mark.parametrize(
    ("claim", "assume", "integers", "names"),
    [
        ("log(2*n) <= C*log(n)", ["n >= 1"], "n", "C"),
        ("log(2*x) <= C*log(x)", ["x > 1"], "", "C"),
        ("log(n) <= C*sqrt(log(n))", ["n >= 2"], "n", "C"),
        ("x*y >= c", ["x + y == 1", "x > 0", "y > 0"], "", "c"),
        ("exp(-x) <= C*exp(-c*x^2)", ["x > 0"], "", "c C"),
        ("s*log(p) <= C*s*log(e*p/s)", ["1 <= s <= p"], "s p", "C"),
    ],
)
def test_every_constant_is_refuted_and_sympy_agrees(claim, assume, integers, names):
    result = ask(claim, assume, integers, names)
    assert (result.verdict, result.constants) == ("refuted", {})
    for size in (sp.Rational(1, 3), sp.Integer(5)):
        constants = dict.fromkeys(names.split(), size)
        point = constants | {name: to_sympy(value).subs(constants) for name, value in result.witness.items()}
        assert all(to_sympy(fact).subs(point) for fact in assume)
        assert not to_sympy(claim).subs(point)


def test_a_claim_that_no_constant_makes_defined():
    assert ask("log(x) <= C", ["x <= 1"], exists="C").verdict == "undefined"


def test_a_constant_that_empties_the_assumptions_is_no_answer():
    result = prove("x >= 5", ["C <= x <= 1"], exists=["C"], timeout=3)
    assert result.verdict == "undecided"


@pytest.mark.parametrize(
    ("claim", "assume", "integers", "least"),
    [("n^3 <= 2^n", [], "n", 10), ("10^n <= factorial(n)", ["n >= 0"], "n", 25), ("log(n)^5 <= n", [], "", 332106)],
)
def test_the_least_whole_threshold(claim, assume, integers, least):
    assert ask(claim, assume, integers, eventually="n").constants == {"n": least}


def test_a_threshold_may_be_a_formula_and_says_so():
    result = ask("2*exp(-n*t^2) <= d", ["t > 0", "0 < d < 1"], "n", eventually="n")
    assert (result.verdict, result.constants["n"].variables()) == ("proved", {"d", "t"})
    assert "The threshold depends on d, t" in str(result)


@pytest.mark.parametrize(("claim", "names"), [("n^2 <= 1000*n*log(n)", ""), ("n*log(n) <= C*n", "C")])
def test_it_fails_again_and_again(claim, names):
    assert ask(claim, [], "n", names, "n").verdict == "refuted"


def test_forged_answers_are_rejected():
    proved = ask("2*x <= C + x^2", exists="C").certificate.to_json()
    refuted = ask("x <= C", exists="C").certificate.to_json()
    late = ask("n*x <= 1", ["x > 0"], eventually="n").certificate.to_json()
    forgeries = [
        proved | {"values": {"C": "1/2"}},
        proved | {"values": {"C": "2*x"}},
        proved | {"verdict": "refuted"},
        proved | {"names": ["C", "x"]},
        proved | {"proofs": []},
        refuted | {"witness": {"x": "C"}},
        refuted | {"assume": ["x <= 1"]},
        refuted | {"integers": ["x"]},
        refuted | {"verdict": "undefined"},
        late | {"witness": late["witness"] | {"x": "n"}},
        late | {"eventually": "x"},
    ]
    for forgery in forgeries:
        with pytest.raises(CertificateError):
            check(Answer.from_json(forgery))
    with pytest.raises(CertificateError):
        Certificate.from_json(proved)


@pytest.mark.parametrize("question", [{"exists": ["K"]}, {"exists": ["C", "C"]}, {"eventually": ""}, {"eventually": 3}])
def test_bad_names(question):
    with pytest.raises(ValueError, match=r"not a variable|once"):
        prove("x <= C", **question)


@pytest.mark.parametrize(
    ("words", "status", "key", "value"),
    [
        (["prove", "2*x <= C + x^2", "--exists", "C"], 0, "constants", {"C": "1"}),
        (["prove", "x <= C", "--exists", "C"], 1, "witness", {"x": "C + 2"}),
        (["prove", "n^2 <= 2^n", "--integer", "n", "--eventually", "n"], 0, "constants", {"n": "4"}),
        (["best", "2*x <= c + x^2", "--constant", "c"], 0, "holds", "1"),
        (["solve", "log(x) <= 1", "--for", "x"], 0, "condition", "x > 0 and x <= e"),
    ],
)
def test_commands_give_json_and_certificates_that_replay(words, status, key, value, tmp_path, capsys):
    saved, output = tmp_path / "saved.json", tmp_path / "output.json"
    assert main([*words, "--json", "-o", str(saved), "--timeout", "300"]) == status
    document = json.loads(capsys.readouterr().out)
    assert document[key] == value
    output.write_text(json.dumps(document))
    assert main(["replay", str(saved)]) == main(["replay", str(output)]) == 0
    output.write_text(json.dumps(document | {key: "2"}))
    assert main(["replay", str(output)]) == 1
