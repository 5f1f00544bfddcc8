"""The bundled Korean font, for plain labels and for labels with $maths$."""

from pathlib import Path
from typing import Any

from matplotlib._mathtext import DejaVuSansFonts
from matplotlib.font_manager import fontManager, get_font
from matplotlib.mathtext import MathTextParser

FILE = Path(__file__).parent / "fonts" / "NanumGothic.ttf"


class WithHangul(DejaVuSansFonts):
    """matplotlib draws a label with $maths$ from the first font alone, which has no Korean.

    No public setting helps. With the Korean font first, a log axis loses its minus signs.
    """

    def _get_glyph(self, fontname: str, font_class: str, sym: str) -> Any:
        if "가" <= sym <= "힣":
            return get_font(FILE), ord(sym), False
        return super()._get_glyph(fontname, font_class, sym)


def add_korean_font() -> None:
    fontManager.addfont(FILE)
    vars(MathTextParser)["_font_type_mapping"]["dejavusans"] = WithHangul
