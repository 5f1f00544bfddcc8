"""The one exception that the library raises for bad input, and the words it uses."""

from collections.abc import Hashable, Iterable
from difflib import get_close_matches
from numbers import Integral, Real

from course_lib.words import say


class DataError(ValueError):
    """A refusal of data, priors or costs. The message names the cause and the remedy."""

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(say(text, **values))


def quoted(names: Iterable[object], most: int = 8) -> str:
    """The names as 'a', 'b', 'c', cut short when there are many."""
    texts = [f"'{name}'" for name in names]
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def unknown(kind: str, name: object, known: Iterable[object]) -> DataError:
    """The refusal of a name that does not exist, with the nearest ones that do."""
    by_spelling = {str(each).casefold(): each for each in known}
    near = get_close_matches(str(name).casefold(), by_spelling, n=3, cutoff=0.5)
    guess = f"Did you mean {quoted(by_spelling[each] for each in near)}? " if near else ""
    return DataError(
        f"There is no {kind} '{name}'. {guess}The {kind}s are {quoted(by_spelling.values())}."
    )


def require_count(name: str, value: object, least: int, most: int | None = None) -> None:
    """Refuse an argument that is not a whole number in this range."""
    if not (isinstance(value, Integral) and least <= int(value) <= (most or int(value))):
        allowed = f" from {least} to {most}" if most else f", {least} or more"
        raise DataError(f"`{name}` is {value!r}. Give a whole number{allowed}.")


def require_fraction(name: str, value: object, least: float = 0) -> None:
    if not (isinstance(value, Real) and least <= float(value) <= 1):
        raise DataError(f"`{name}` is {value!r}. Give a number from {least:g} to 1.")


def require_simulation(simulations: int | None, seed: int, level: float = 0.05) -> None:
    require_count("simulations", simulations or 0, 0)
    require_count("seed", seed, 0)
    require_fraction("level", level, least=0.0001)


def row_name(position: int, label: Hashable) -> str:
    """A row as people count it, from 1, with its index label where that differs."""
    number = int(position) + 1
    return f"row {number}" if str(label) == str(number) else f"row {number} (index {label})"
