"""Compare one answer with the key."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite

from book.homework.key import Expected, Key, Part
from book.homework.submissions import Submission

NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:/(\d+\.?\d*)|(%))?")
SYNONYMS = {"true": "yes", "예": "yes", "네": "yes", "false": "no", "아니요": "no", "아니오": "no"}


@dataclass(frozen=True)
class Mark:
    # "right", "mistake", "wrong" or "blank"; or else, with no points until the lecturer gives
    # them, "sentence", "unreadable" or "unseen"
    finding: str
    points: float | None
    given: str = ""
    mistake: str = ""


def mark_all(key: Key, submission: Submission, partial_credit: float) -> dict[str, Mark]:
    marks = {}
    for label, part in key.parts.items():
        given = submission.answers.get(label, "").strip()
        if label in submission.unseen:
            marks[label] = Mark("unseen", None)
        else:
            expected = submission.student.expected[label]
            marks[label] = mark(key, part, expected, given, partial_credit)
    return marks


def mark(key: Key, part: Part, expected: Expected, given: str, partial_credit: float) -> Mark:
    if part.kind == "sentence":  # even a blank one, which may be on paper or in a text cell
        return Mark("sentence", None, given)
    if not given:
        return Mark("blank", 0)
    if part.kind == "choice":
        if (option := read_option(given, part.options, key.shown)) is None:
            return Mark("unreadable", None, given)
        right = option == expected.answer
        return Mark("right", part.points, given) if right else Mark("wrong", 0, given)
    if (numbers := read_numbers(given, len(expected.answer))) is None:
        return Mark("unreadable", None, given)
    if _agree(numbers, expected.answer):
        return Mark("right", part.points, given)
    for name, ranges in expected.mistakes.items():
        if _agree(numbers, ranges):
            return Mark("mistake", round(partial_credit * part.points, 4), given, name)
    return Mark("wrong", 0, given)


def _agree(numbers: list[float], ranges: list[list[float]]) -> bool:
    return all(abs(x - value) <= within for x, (value, within) in zip(numbers, ranges, strict=True))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:1000]).replace("−", "-").casefold()


def read_option(text: str, options: list[str], shown: Callable[[str], str] = str) -> str | None:
    """In English or as the sheet shows it. Group 2 may be 2, 2.0, P2, P_2, group 2 or 2번 집단."""
    around_a_group = r"^(p_?|group|집단|제) ?(?=\d)|(?<=\d)(\.0+|번? ?(집단)?)$"
    word = re.sub(around_a_group, "", _plain(text).strip(" .[]'\"$"))
    known = {_plain(form(option)): option for form in (str, shown) for option in options}
    return known.get(word) or known.get(SYNONYMS.get(word, word))


def read_numbers(text: str, count: int) -> list[float] | None:
    """So many numbers, as people type them, or None if there is any doubt."""
    text = re.sub(r" ?([/%]) ?(?![-+])", r"\1", _plain(text).strip(" []()'")).replace("%", "% ")
    text = re.sub(r"(?<=\d) ?[개번](?!\w)", "", text)  # Korean puts a counting word after a count
    items = re.split(r"[,;\s]+", text.strip())
    if len(items) != count:  # then a comma may be a decimal mark
        items = re.split(r",?[;\s]+", text.strip())
        if any(re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", item) for item in items):
            return None  # 1,234 is 1234 to some and 1.234 to others
    numbers = []
    for item in items:
        if not (found := NUMBER.fullmatch(item.replace(",", "."))):
            return None
        divisor = 100 if found[3] else float(found[2] or 1)
        if not divisor or not isfinite(x := float(found[1]) / divisor):
            return None
        numbers.append(x)
    return numbers if len(numbers) == count else None
