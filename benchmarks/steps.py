"""Score `prove` on proof steps about sums, vectors, suprema and probability. Prints a Markdown table.

python benchmarks/steps.py --quick     the outside steps and the fresh batches
python benchmarks/steps.py             the development steps too, which take a few minutes
"""

import argparse
import json
import statistics
import time
from pathlib import Path
from typing import Any

from theory import prove

ROOT = Path(__file__).resolve().parents[1]
FRESH = {path.stem.removeprefix("steps_"): path for path in sorted(ROOT.glob("benchmarks/claims/steps_fresh_*.jsonl"))}
QUICK = {"outside": ROOT / "tests/cases/steps.jsonl", **FRESH}
SETS = {
    **QUICK,
    "development": ROOT / "benchmarks/claims/steps.jsonl",
    "harder": ROOT / "benchmarks/claims/steps_harder.jsonl",
}


def marked(step: dict[str, Any], timeout: float) -> tuple[bool | None, float]:
    """True is a right answer, False one against the label, and None no answer."""
    start = time.perf_counter()
    verdict = prove(step["claim"], step["assume"], timeout=timeout, given=step["given"]).verdict
    is_right = (verdict in ("proved", "derived")) == step["truth"]
    return None if verdict == "undecided" else is_right, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--sets", nargs="+", choices=list(SETS))
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--verbose", action="store_true", help="name the steps that are not answered as labelled")
    arguments = parser.parse_args()
    prove("E(X) <= 1", ["0 <= X <= 1"], given={"X": "random"})
    print("| steps | true, proved | false, refuted | against the label | median s | slowest s |")
    print("|---" * 6 + "|")
    for name in arguments.sets or (QUICK if arguments.quick else SETS):
        steps = [json.loads(line) for line in SETS[name].read_bytes().splitlines()]
        marks, seconds = zip(*(marked(step, arguments.timeout) for step in steps), strict=True)
        true, false = ([m for m, s in zip(marks, steps, strict=True) if s["truth"] is label] for label in (True, False))
        scores = " | ".join(f"{kind.count(True)} of {len(kind)}" for kind in (true, false))
        timing = f"{statistics.median(seconds):.2f} | {max(seconds):.1f}"
        print(f"| {name} ({len(steps)}) | {scores} | {marks.count(False)} | {timing} |", flush=True)
        for label, kind in (("against the label:", False), ("undecided:", None)) if arguments.verbose else ():
            print(label, *(step["id"] for step, mark in zip(steps, marks, strict=True) if mark is kind))


if __name__ == "__main__":
    main()
