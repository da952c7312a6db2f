"""Time and size of the report and the letter: `python benchmarks/report.py [OTHER_HULLCHECK]`.

The optional argument is the `hullcheck` command of another installation, whose full report is timed beside ours.
Run each installation once beforehand, so that its solver is compiled.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path


def row(title: str, command: str | Path, output: str, *options: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([command, "report", *options, "-o", output], cwd=folder, check=True, capture_output=True)
        seconds = time.perf_counter() - start
        return f"| {title} | {seconds:.0f} | {Path(folder, output).stat().st_size / 1e6:.2f} |"


if __name__ == "__main__":
    ours = Path(sys.executable).with_name("hullcheck")
    print("| Output for both papers | Seconds | MB |\n|---|---:|---:|")
    print(row("The report", ours, "report.html"))
    if len(sys.argv) > 1:
        print(row("The report of the other installation", sys.argv[1], "report.html"))
    else:
        print(row("The report without simulations", ours, "report.html", "--no-simulations"))
        print(row("The letters", ours, "letter.tex"))
