"""How many false steps the model finder refutes, and how fast. Each step gets 5 s.

The steps and their labels were written by an AI model. No outside tool reads this language, so there is no rival.
"""

import json
import statistics
import time
from pathlib import Path
from typing import Any

from theory.formula.parse import declare, parse_formula
from theory.models.search import CHEAP, THOROUGH, find_model

ROOT = Path(__file__).parents[1]


def attempt(step: dict[str, Any], effort: int) -> tuple[bool, float]:
    names, integers = declare(step["given"])
    goal, *assumptions = (parse_formula(text, {}, names, integers) for text in (step["claim"], *step["assume"]))
    start = time.perf_counter()
    found = find_model(goal, assumptions, integers, effort, timeout=5)
    return found is not None, time.perf_counter() - start


def main() -> None:
    files = ("tests/cases/steps.jsonl", "benchmarks/claims/steps.jsonl")
    steps = [json.loads(line) for name in files for line in (ROOT / name).read_bytes().splitlines()]
    false, true = ([step for step in steps if step["truth"] == truth] for truth in (False, True))
    print("| Steps | Search | Models found | Median time | Worst time |\n|---|---|---|---|---|")
    for label, chosen, search, effort in (
        ("False", false, "thorough", THOROUGH),
        ("False", false, "cheap", CHEAP),
        ("True, every tenth", true[::10], "cheap", CHEAP),
    ):
        found, times = zip(*(attempt(step, effort) for step in chosen), strict=True)
        median, worst = statistics.median(times), max(times)
        print(f"| {label} | {search} | {sum(found)} of {len(chosen)} | {median:.2f} s | {worst:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
