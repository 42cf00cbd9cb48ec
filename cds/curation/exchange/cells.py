"""Cells that a spreadsheet will not run, and the way back from them."""

import re

# Also after a semicolon, a tab or a line break: a spreadsheet that expects another separator starts a cell there.
START, FORMULA = r"(^|[;\t\r\n])", r"""(?='{0,9}[ "]{0,99}[=+\-@＝＋－＠])"""
UNGUARDED, GUARDED = re.compile(START + FORMULA), re.compile(f"{START}'{FORMULA}")


def guarded(cell: object) -> str:
    return UNGUARDED.sub(r"\1'", str(cell))


def unguarded(cell: str) -> str:
    return GUARDED.sub(r"\1", cell)
