"""Find the paragraphs of a Markdown text, and replace them. Its structure stays as it is."""

import re
from collections.abc import Callable

# From a text and its kind to what stands in its place. Listing the texts is one such function.
Translate = Callable[[str, str], str]

BULLET = r"[ ]*(?:[-*:]|\d+\.)[ ]+"
# The lines that a deck or MyST reads, and a reader does not.
STRUCTURE = r"""
    (?: ```.* | :{3,}.* | :\w+:.* | %[ ].* | \|[-|: ]+ | \.[ ]\.[ ]\.
      | (?:Cites|Constants):.* | !\[.*\]\(\#[^)\s]+\) ) [ ]*$
"""
NOTES = r"Notes(?:[ ]\(.*?\))?:"
# As in Markdown, a line that begins "24." starts an item only within a list.
NEW_ITEM = rf"(?(bullet) | (?!\d\d|[02-9]) ) {BULLET}"
NEW_BLOCK = rf"[ ]*$ | {STRUCTURE} | [ ]*\$\$ | [>|] | \#+[ ] | {NEW_ITEM} | {NOTES}"
BLOCK = re.compile(
    rf"""
      ^```text\n (?P<verbatim>(?s:.*?)) \n```$
    | ^``` (?s:.*?) ^``` | <!-- (?s:.*?) -->
    | (?P<quotation> (?:^>.*\n?)+ )
    | ^[ ]* (?P<formula> \$\$ (?s:.+?) \$\$ ) .*
    | ^(?: :{{3,}}\{{(?!solution|figure|image)[\w:]+\}} | :alt: | \#+ ) [ ]+ (?P<title>.+)
    | ^{STRUCTURE}
    | ^(?P<row> \|.* )
    | ^(?: (?P<bullet>{BULLET}) | {NOTES}\s+ | [ ]* ) (?P<text> \S.* (?:\n(?!{NEW_BLOCK}).*)* )
    """,
    re.MULTILINE | re.VERBOSE,
)
MATHS = re.compile(r"(?<!\\)\$\$(?s:.+?)\$\$|(?<!\\)\$[^$]+\$")
WORDS_IN_MATHS = re.compile(r"\\text\{([^{}]*)\}")
CODE = re.compile(r"`[^`]+`")
TARGET = re.compile(r"(?<=\])\([^)\s]+\)|<?https?://[^\s)>]+>?")


def replace_paragraphs(markdown: str, translate: Translate) -> str:
    """Each is offered on one line, so that moving a line break changes no translation."""

    def replaced(block: re.Match[str]) -> str:
        if not (kind := block.lastgroup):
            return block[0]
        old = block[kind]
        if kind == "quotation":
            inner = replace_paragraphs(re.sub(r"(?m)^> ?", "", old), translate)
            new = "".join(f"> {line}" for line in inner.splitlines(keepends=True))
        elif is_english(old):
            text = old if kind == "verbatim" else " ".join(old.split())
            new = translate(text, "verbatim" if kind == "verbatim" else "")
        else:
            new = old
        start, end = (place - block.start() for place in block.span(kind))
        return block[0][:start] + new + block[0][end:]

    return BLOCK.sub(replaced, markdown)


def words_of(text: str) -> str:
    """What is left without formulas, code and addresses."""
    text = MATHS.sub(lambda maths: " ".join(["", *WORDS_IN_MATHS.findall(maths[0]), ""]), text)
    return re.sub(r"&\w+;|<[^<>]+>", " ", TARGET.sub("", CODE.sub(" ", text)))


def is_english(text: str) -> bool:
    """Whether it has a word to translate. A chapter that was written in Korean has none."""
    words = words_of(text)
    letters, syllables = (len(re.findall(script, words)) for script in ("[A-Za-z]", "[가-힣]"))
    return bool(re.search("[A-Za-z]{2}", words)) and letters > syllables
