"""The report as one HTML page, with its styles, scripts, font and pictures inside it."""

import base64
import hashlib
import platform
from datetime import UTC, datetime
from importlib import metadata, resources
from typing import TYPE_CHECKING
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from checks.audit.faults import COUNTED, TIERS
from checks.audit.terminal import verdict_text
from checks.report import claims
from checks.report.findings import Findings
from checks.report.font import math_font
from checks.report.mathml import typeset
from checks.report.prose import restyled, sentence
from checks.report.standings import tally
from theory.formula.parse import parse_term
from theory.ledger.claim import GRADES, VERDICTS

if TYPE_CHECKING:
    from checks.report.simulations import Simulations

LIBRARIES = ("python-flint", "z3-solver", "numpy", "scipy", "numba", "hypothesis", "matplotlib")
COLUMN_MEANINGS = {
    "printed": ("Printed", "The value in the paper."),
    "chain": ("The printed proof allows", "The best value that the paper's own steps give, once repaired."),
    "derived": ("Derived here", "The best value that the audit derives, by any argument."),
    "limit": ("Best possible", "A value that no argument can improve on, where one is known."),
}


def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("checks.report"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        GRADES=GRADES, VERDICTS=VERDICTS, TIERS=TIERS, COUNTED=COUNTED, COLUMN_MEANINGS=COLUMN_MEANINGS, tally=tally
    )
    environment.filters.update(
        anchor=anchor, verdict_text=verdict_text, data_url=data_url, figure=figure, sentence=sentence, constant=constant
    )
    return environment


def render(findings: Findings, simulations: "Simulations | None", command: str) -> str:
    """`command` is recorded as the way to write this report again."""
    script = "\n".join(_asset(name) for name in ("ledger.js", "graph.js"))
    # These names are globals, because Jinja's imported macros see no others.
    environment = templates()
    own = findings.bundled_papers
    environment.globals.update(
        prose=lambda text, source: restyled(text) if source.partition(".")[0] in own else text,
        findings=findings,
        views=claims.views(findings),
        simulations=simulations,
        searches=simulations.searches if simulations else {},
    )
    body = environment.get_template("body.html").render(
        groups=claims.groups(findings),
        command=command,
        written=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        version=metadata.version("hullcheck"),
        versions={"Python": platform.python_version(), **{name: metadata.version(name) for name in LIBRARIES}},
        system=f"{platform.system()} {platform.machine()}",
    )
    return environment.get_template("report.html").render(
        body=Markup(body),
        graph=claims.graph(findings),
        font=math_font(body),
        style=Markup(_asset("report.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def anchor(claim_id: str) -> str:
    """An element id, which needs no further quoting in a link, whatever the claim is called."""
    return f"claim-{quote(claim_id, safe='')}"


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def figure(value: float, style: str = ".3g") -> str:
    return format(value, f"z{style}").replace("-", "−")


def constant(text: str) -> str:
    """A figure of the table of constants, typeset if it is a formula."""
    term = parse_term(text)
    return typeset(term, {}) if term.variables() else text


def _asset(name: str) -> str:
    return resources.files("checks.report").joinpath("assets", name).read_text(encoding="utf-8")
