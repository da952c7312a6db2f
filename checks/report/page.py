"""The report as one HTML page, with its styles, scripts, font and pictures inside it."""

import base64
import gzip
import hashlib
import json
import platform
import re
from datetime import UTC, datetime
from importlib import metadata, resources
from typing import TYPE_CHECKING
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from checks.audit.faults import COUNTED, TIERS
from checks.audit.records import FAILING
from checks.audit.terminal import verdict_text
from checks.report import claims
from checks.report.counterexample import numbers
from checks.report.findings import Findings
from checks.report.font import math_font
from checks.report.mathml import typeset
from checks.report.prose import counted, restyled, sentence
from checks.report.standings import tally
from theory.formula.latex import Typesetter
from theory.formula.parse import parse_term
from theory.ledger.claim import VERDICTS
from theory.ledger.fault import GRADES

if TYPE_CHECKING:
    from checks.report.simulations import Simulations

LIBRARIES = ("python-flint", "z3-solver", "numpy", "scipy", "numba", "hypothesis", "matplotlib")
# A long chain would otherwise list each premise under every claim after it.
MOST_PREMISES = 80
MOST_OPEN_TERMS = 6
# How a line of a derivation begins, where the ledger's own word is too terse.
LINE_WORDS = {
    "needs": "This needs",
    "to be defined, needs": "To be defined, this needs",
    "as a constant, needs": "As a constant, this needs",
    "by the prover": "We show that",
    "case": "Suppose that",
    "to show": "We show that",
}
COLUMN_MEANINGS = {
    "printed": ("Printed", "The value in the paper."),
    "chain": ("The printed proof allows", "The best value that the paper's own steps give, once repaired."),
    "derived": ("Derived here", "The best value that the audit derives, by any argument."),
    "limit": ("Limit", "No argument can go below this value, though it may not be attainable."),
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
        anchor=anchor,
        verdict_text=verdict_text,
        data_url=data_url,
        figure=figure,
        sentence=sentence,
        constant=constant,
        counted=counted,
        numbers=numbers,
    )
    return environment


def render(findings: Findings, simulations: "Simulations | None", command: str) -> str:
    """`command` is recorded as the way to write this report again."""
    script = "\n".join(_asset(name) for name in ("ledger.js", "graph.js"))
    # These names are globals, because Jinja's imported macros see no others.
    environment = templates()
    glossary = claims.Glossary()

    def prose(text: str, source: str) -> str:
        return _linked(text, source, findings) if source.partition(".")[0] in findings.bundled_papers else text

    packed: list[str] = []

    def pack(markup: Markup) -> int:
        packed.append(markup)
        return len(packed) - 1

    environment.globals.update(
        prose=prose,
        pack=pack,
        glossary=glossary,
        FAILING=FAILING,
        LINE_WORDS=LINE_WORDS,
        MOST_PREMISES=MOST_PREMISES,
        MOST_OPEN_TERMS=MOST_OPEN_TERMS,
        findings=findings,
        views=claims.views(findings, glossary),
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
        packed=base64.b64encode(gzip.compress(json.dumps(packed, ensure_ascii=False).encode(), 6, mtime=0)).decode(),
        font=math_font("".join([body, *packed])),
        style=Markup(_asset("report.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _linked(text: str, source: str, findings: Findings) -> Markup:
    """A bundled paper's sentence, with each id in it as a link that bears the claim's label."""
    paper, page = source.partition(".")[0], Markup()
    for index, part in enumerate(re.split(r"\b((?:[a-z]\w+\.)+[a-z]\w+)", text)):
        key = f"{paper}.{part.removeprefix(f'{paper}.')}"
        if index % 2 and key in findings.labels:
            link = Markup('<a href="#{}">{}</a>').format(anchor(key), findings.labels[key])
            page += link if key in findings.results else findings.labels[key]
        else:
            page += restyled(part)
    return page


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
    return typeset(term, Typesetter({}, [term])) if term.variables() else text


def _asset(name: str) -> str:
    return resources.files("checks.report").joinpath("assets", name).read_text(encoding="utf-8")
