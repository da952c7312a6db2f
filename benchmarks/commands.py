"""Wall time of the audit's commands: `python benchmarks/commands.py [OTHER_ENVIRONMENT]`.

The optional argument is the virtual environment of another installation, such as the last release, which is then timed
in turn with ours. Run `pytest checks/` once in each beforehand, so that its solver is compiled.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 2
COMMANDS = [
    "hullcheck audit",
    "hullcheck show bellec.thm6",
    "hullcheck show mendelson.thm1_10",
    "pytest -q --pyargs checks",
    "hullcheck report -o report.html",
]


def measure(environment: Path, command: str) -> tuple[float, int]:
    """Seconds, and the size of the report if it writes one."""
    program, *arguments = command.split()
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([environment / "bin" / program, *arguments], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - start, sum(path.stat().st_size for path in Path(folder).glob("*.html"))


if __name__ == "__main__":
    environments = [Path(sys.prefix), *(Path(name).absolute() for name in sys.argv[1:2])]
    titles = ["Command", "This version", "The other"][: 1 + len(environments)]
    print(f"| {' | '.join(titles)} |\n|{'---|' * len(titles)}")
    for command in COMMANDS:
        rounds = [[measure(environment, command) for environment in environments] for _ in range(ROUNDS)]
        best = map(min, zip(*rounds, strict=True))
        cells = [f"{seconds:.1f} s" + f", {size / 1e6:.1f} MB" * bool(size) for seconds, size in best]
        print(f"| `{command}` | {' | '.join(cells)} |", flush=True)
