"""Find the texts of the homework problems."""

from collections.abc import Iterator
from pathlib import Path

from book.translation.messages import messages


def problem_texts(root: Path) -> Iterator[str]:
    return messages(root.glob("problems/*.py"))
