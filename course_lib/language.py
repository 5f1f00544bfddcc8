"""Choose the language of what the library shows."""

from importlib.resources import files

import pandas as pd
import polib

from course_lib.inputs.errors import DataError
from course_lib.words import TRANSLATED

LANGUAGES = ("en", "ko")


def use_language(language: str) -> None:
    """Show every later message, table heading and figure label in "en" or "ko".

    Names in code, data columns and the keys of results stay as they are.
    """
    if language not in LANGUAGES:
        raise DataError("There is no language '{name}'. Give 'en' or 'ko'.", name=language)
    TRANSLATED.clear()
    if language != "en":
        pd.set_option("display.unicode.east_asian_width", True)  # so that printed tables line up
        catalog = files("course_lib.translations") / language / "course_lib.po"
        entries = polib.pofile(catalog.read_text(encoding="utf-8-sig")).translated_entries()
        TRANSLATED.update({entry.msgid: entry.msgstr for entry in entries})


def current_language() -> str:
    return "ko" if TRANSLATED else "en"
