"""A typeset formula never means something else."""

import json
import random
import re
from pathlib import Path

import pytest

from theory import from_latex
from theory.formula.latex import to_latex
from theory.formula.parse import declare, parse_formula, parse_term
from theory.formula.tree import FUNCTIONS, variable

# Names that the reader of LaTeX spells as we do.
NAMES = [
    "a",
    "b",
    "x",
    "f",
    "E",
    "P",
    "T",
    "d",
    "n",
    "sigma",
    "Gamma",
    "Phi",
    "ell",
    "x_1",
    "r_opt",
    "theta_hat",
    "t_star",
    "c_prime",
]
TRIALS = 200
STEPS = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/steps.jsonl").read_bytes().splitlines()]


def term(rng, depth, binders, bound=()):
    if not depth or rng.random() < 0.1:
        return rng.choice([*NAMES, *bound, *bound, "2", "10", "0.5", "e", "pi"])
    a, b, c = (term(rng, depth - 1, binders, bound) for _ in range(3))
    name = rng.choice(sorted(FUNCTIONS))
    shapes = [f"({a}) {op} ({b})" for op in ["+", "-", "*", "*", "*", "/", "**"]]
    shapes += [f"-({a})", f"{name}({', '.join([a, b][: FUNCTIONS[name]])})"]
    if binders and len(bound) < 3:
        index = "ijk"[len(bound)]
        body = term(rng, depth - 1, binders, (*bound, index))
        word, ends = rng.choice(["sum", "product", "max", "sup"]), rng.choice(["n", "1, n + 1", "2, inf", "n - 1"])
        word = "sum" if "inf" in ends else word
        shapes += [f"{word}({index}*({body}) for {index} in range({ends}))"] * 2
        shapes += [f"integral({body}, {index}, 0, {a})", f"({a}) if ({b}) < ({c}) else 2", f"1 if ({a}) > 0 else 0"]
        shapes += [f"E(X*({a}))", f"Var(X + ({a}))", f"Pr(X > ({a}))"]
    return rng.choice(shapes)


def formula(rng, depth, binders):
    if not depth or rng.random() < 0.6:
        sides = [f"({term(rng, 3, binders)})" for _ in range(rng.choice([2, 2, 3]))]
        return f" {rng.choice(['<', '<=', '>', '>=', '==', '!='])} ".join(sides)
    first, second = (formula(rng, depth - 1, binders) for _ in range(2))
    return rng.choice([f"({first}) and ({second})", f"({first}) or ({second})", f"not ({first})"])


def read(text, given):
    names, integers = declare(given)
    return parse_formula(text, names=names, integers=integers)


@pytest.mark.parametrize("binders", [False, True])
def test_latex_reads_back_as_the_same_tree(binders):
    rng, given = random.Random(0), {"X": "random", "n": "integer"}
    read_back = 0
    for _ in range(TRIALS):
        tree = read(formula(rng, 2, binders), given)
        try:
            again = from_latex(latex := to_latex(tree))
        except ValueError:  # the reader refuses some notation, which is no change of meaning
            continue
        assert read(again, given) == tree, latex
        read_back += 1
    assert read_back > 0.9 * TRIALS


def test_every_step_of_the_language_is_typeset_and_none_reads_back_as_another():
    read_back = 0
    for step in STEPS:
        for text in (step["claim"], *step["assume"]):
            latex = to_latex(tree := read(text, step["given"]))
            ours = {from_latex(to_latex(variable(name))): name for name in tree.variables()}
            try:
                again = re.sub(r"\w+", lambda word, ours=ours: ours.get(word[0], word[0]), from_latex(latex))
            except ValueError:  # words such as "are independent" are not read
                continue
            for family in (name for name, sort in step["given"].items() if "[]" in sort):
                again = re.sub(rf"\b{family}_(\w+)", rf"{family}[\1]", again)
            assert read(again, step["given"]) == tree, latex
            read_back += 1
    assert read_back > 80


@pytest.mark.parametrize(
    ("text", "template", "expected"),
    [
        ("S(n)**2", r"\sum_{i=1}^{#1} X_i", r"{\left(\sum_{i=1}^{n}X_i\right)}^{2}"),
        ("S(n)*a", r"\sum_{i=1}^{#1} X_i", r"\left(\sum_{i=1}^{n}X_i\right)\,a"),
        ("S(n) + a", r"\sup_{t \le #1} X_t", r"\left(\sup_{t\len}X_t\right)+a"),
        ("S(a + b)", "#1^2", r"{\left(a+b\right)}^2"),
        ("S(a + b)", "{#1}^2", r"{{\left(a+b\right)}}^2"),
        ("S(a)**3", "#1^2", r"{\left({a}^2\right)}^{3}"),
        ("S(a + b)", "x_#1", "x_{a+b}"),
        ("c - S(a - b)", "1 - #1", r"c-\left(1-\left(a-b\right)\right)"),
        ("S(3)", "2#1", r"2\left(3\right)"),
        ("S(a + b)**2", r"\|#1\|_2", r"{\|a+b\|_2}^{2}"),
        ("S(a*b)", r"K \cap #1 B", r"K\cap\left(a\,b\right)B"),
        ("S(s)", r"K \cap #1 B", r"K\capsB"),
        ("S(a)**2", r"\mathbb{E} #1", r"{\left(\mathbb{E}a\right)}^{2}"),
        ("S(a) - S(b)", "R", r"R\left[a\right]-R\left[b\right]"),
    ],
)
def test_a_template_gets_the_brackets_that_it_needs(text, template, expected):
    assert to_latex(parse_term(text, {"S": 1}), {"S": template}).replace(" ", "") == expected


def test_different_names_never_look_alike():
    names = [
        "x1",
        "x_1",
        "x_1_2",
        "x_12",
        "lam",
        "lambda",
        "λ",
        "fstar",
        "f_star",
        "L2_norm",
        "L_2_norm",
        "eps",
        "ε",
        "alpha",
        "α",
        "log2_n",
    ]
    shown = to_latex(parse_term(" + ".join(names))).split(" + ")
    assert len(set(shown)) == len(names)
    assert not any("-" in latex for latex in shown)
