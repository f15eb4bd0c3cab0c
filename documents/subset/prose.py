"""Parses LaTeX prose."""

from functools import lru_cache

from dashpot.documents.subset import maths, symbols
from dashpot.documents.subset.nodes import Break, Formula, Items, Piece, Prose, Span
from dashpot.documents.subset.tokens import Cursor, read_characters

ENDS = ("", "}", r"\item", r"\end")
NEW_PARAGRAPH = (r"\par", r"\smallskip", r"\medskip", r"\bigskip")


@lru_cache(maxsize=4096)
def parse_prose(text: str) -> Prose:
    """Parses prose with $maths$ in it. Raises OutsideSubset if it needs TeX."""
    cursor = Cursor(text)
    prose = _read_prose(cursor)
    cursor.expect_end()
    return _without_outer_breaks(prose)


def _read_prose(cursor: Cursor, code: bool = False) -> Prose:
    pieces: list[Piece] = []
    with cursor.nested():
        while cursor.peek() not in ENDS:
            for piece in _read_piece(cursor, cursor.take(), code):
                _append(pieces, piece, code)
    return tuple(pieces)


def _append(pieces: list[Piece], piece: Piece, code: bool) -> None:
    last = pieces[-1] if pieces else None
    if piece == '"' and not code:
        opens = (
            last is None or _stands_alone(last) or (isinstance(last, str) and last[-1:] in " ([")
        )
        piece = "“" if opens else "”"
    if isinstance(piece, str) and isinstance(last, str):
        pieces[-1] = last + piece
    elif _stands_alone(last) and (piece == " " or isinstance(piece, Break)):
        return
    elif _stands_alone(piece) and isinstance(last, Break):
        pieces[-1] = piece
    else:
        pieces.append(piece)


def _stands_alone(piece: Piece | None) -> bool:
    return isinstance(piece, Break | Items) or (isinstance(piece, Formula) and piece.display)


def _without_outer_breaks(prose: Prose) -> Prose:
    pieces = list(prose)
    for end in (0, -1):
        while pieces and isinstance(pieces[end], Break):
            del pieces[end]
    return tuple(pieces)


def _read_piece(cursor: Cursor, token: str, code: bool) -> Prose:
    if token.isalnum():
        return (token,)
    if token in NEW_PARAGRAPH or (token.isspace() and token.count("\n") > 1):
        return (Break(paragraph=True),)
    if token in ("\\\\", r"\newline"):
        cursor.end_line()
        return (Break(paragraph=False),)
    if token in ("$", r"\(", r"\["):
        return (_read_formula(cursor, token),)
    if token == "{":
        cursor.put_back(token)
        return _read_group(cursor, token, code)
    if token in symbols.TEXT_STYLES:
        style = symbols.TEXT_STYLES[token]
        body = _read_group(cursor, token, code or style == "code")
        return _styled(style, body) if style else body
    if token in symbols.TEXT_SWITCHES:
        cursor.peek_past_spaces()
        style = symbols.TEXT_SWITCHES[token]
        return _styled(style, _read_prose(cursor, code or style == "code"))
    return _read_command(cursor, token, code)


def _styled(style: str, body: Prose) -> Prose:
    """Applies a style. No format lets a span hold a paragraph or a list, so it goes inside them."""
    if not any(map(_stands_alone, body)):
        return (Span(style, body),)
    pieces: list[Piece] = []
    for piece in body:
        if isinstance(piece, Items):
            items = tuple(_styled(style, item) for item in piece.items)
            pieces.append(Items(piece.numbered, items))
        else:
            pieces.append(piece if _stands_alone(piece) else Span(style, (piece,)))
    return tuple(pieces)


def _read_command(cursor: Cursor, token: str, code: bool) -> Prose:
    match token:
        case r"\begin":
            return (_read_environment(cursor, cursor.verbatim(token)),)
        case r"\verb":
            mark = cursor.take()
            cursor.put_back([mark])
            return (Span("code", (cursor.verbatim(token, mark, mark),)),)
        case r"\url":
            return (Span("code", (cursor.verbatim(token),)),)
        case r"\href":
            address = Span("code", (cursor.verbatim(token),))
            return (*_read_group(cursor, token, code), " (", address, ")")
        case r"\textcolor":
            return _styled(cursor.color(token), _read_group(cursor, token, code))
        case r"\ensuremath":
            return (Formula(maths.read_argument(cursor, token)),)
    is_maths = token in symbols.COMMANDS or token[1:] in symbols.MARKS | symbols.PAIRS
    if is_maths and token not in symbols.TEXT_SYMBOLS:
        raise cursor.malformed(f"{token} is maths, but stands in prose", "Put it between $ signs.")
    return (read_characters(cursor, token, code),)


def _read_group(cursor: Cursor, command: str, code: bool) -> Prose:
    cursor.open_argument(command)
    body = _read_prose(cursor, code)
    cursor.expect("}", "a {")
    return body


def _read_formula(cursor: Cursor, opening: str) -> Formula:
    doubled = opening == "$" and cursor.skip("$")
    body = maths.read_lines(cursor)
    if opening == "$" and not cursor.peek():
        cure = r"End the maths with another $, or write \$ for a dollar sign."
        raise cursor.malformed("a $ is never closed", cure)
    cursor.expect({r"\(": r"\)", r"\[": r"\]"}.get(opening, "$"), opening)
    if doubled:
        cursor.expect("$", "$$")
    return Formula(body, display=doubled or opening == r"\[")


def _read_environment(cursor: Cursor, name: str) -> Piece:
    if name not in ("itemize", "enumerate"):
        return Formula((maths.read_environment(cursor, name),), display=True)
    items = []
    while cursor.peek_past_spaces() == r"\item":
        cursor.take()
        if cursor.peek() == "[":
            raise cursor.outside(r"\item[...]")
        cursor.peek_past_spaces()
        items.append(_without_outer_breaks(_read_prose(cursor)))
    if not items:
        raise cursor.outside(f"{name} that does not begin with \\item")
    cursor.end_environment(name)
    return Items(name == "enumerate", tuple(items))
