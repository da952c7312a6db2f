from theory.formula.parse import declare, parse_formula

GIVEN = {
    **{"X": "random", "Y": "random", "Z": "random[]", "W": "random[]", "A": "event", "K": "set", "f": "real -> real"},
    **{"u": "vector", "v": "vector", "a": "real[]", "n": "integer"},
}


def read(claim, assume=(), given=GIVEN, terms=None):
    """The goal, assumptions and integers."""
    names, integers = declare(given)
    goal, *assumptions = (parse_formula(text, terms or {}, names) for text in (claim, *assume))
    return goal, assumptions, integers
