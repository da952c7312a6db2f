"""Write the parts of the manual that come from the ledger: `python -m checks.report.manual [FOLDER]`."""

import argparse
from pathlib import Path

from checks.cli.common import progress
from checks.report.findings import Findings, examine
from checks.report.markup import Markdown
from checks.report.page import templates
from theory.files import require_writable, write_atomically
from theory.ledger.catalogue import select

PAGES = ("findings.md", "constants.md")
PICTURE = "widths.png"


def pages(findings: Findings) -> dict[str, str]:
    """They hold nothing that depends on the machine or the date."""
    environment = templates()
    environment.filters["plain"] = Markdown().text
    return {name: environment.get_template(name).render(findings=findings) for name in PAGES}


def main() -> None:
    from checks.report.plots import widths_picture
    from checks.report.widths import width_curves

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("docs"), help="default: docs")
    folder = parser.parse_args().folder
    try:
        require_writable(folder / PICTURE)
    except ValueError as error:
        parser.error(str(error))
    for name, text in pages(examine(*select([]), progress)).items():
        write_atomically(folder / name, text)
    write_atomically(folder / PICTURE, widths_picture(width_curves(seed=0)))


if __name__ == "__main__":
    main()
