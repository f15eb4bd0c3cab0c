"""Subsets a Type 1 font to some of its glyphs. fontTools subsets only newer formats."""

import re
from collections.abc import Iterator
from functools import lru_cache

EEXEC_KEY, CHARSTRING_KEY = 55665, 4330
ENTRY = re.compile(rb"(?:dup (?P<number>\d+)|/(?P<glyph>\S+)) (?P<length>\d+) (?P<read>RD|-\|) ")
ENTRY_END = re.compile(rb"\s*(NP|ND|\|-|\||noaccess put|noaccess def)\s*")
ENCODED = re.compile(rb"dup (\d+) ?/(\S+) put\s*")
CALL_SUBROUTINE, RETURN, ESCAPE = 10, 11, 12
RESERVED = 4  # the first subroutines, which flex and hint replacement call


class Type1Font:
    def __init__(self, program: bytes, clear_length: int, secret_length: int) -> None:
        self.clear = program[:clear_length]
        self.encoding = {int(code): name.decode() for code, name in ENCODED.findall(self.clear)}
        private = _decrypted(program[clear_length:][:secret_length], EEXEC_KEY)[4:]
        padding = re.search(rb"/lenIV (\d+)", private)
        self.padding = int(padding[1]) if padding else 4
        self.subroutines: dict[int, tuple[bytes, bytes]] = {}  # each one's code, and whole entry
        self.glyphs: dict[str, tuple[bytes, bytes]] = {}
        self.around: list[bytes] = []  # the text before, between and after the two tables
        self.stub = b""
        position = 0
        while entry := ENTRY.search(private, position):
            if entry.start() > position:
                self.around.append(private[position : entry.start()])
            stop = entry.end() + int(entry["length"])
            ending = ENTRY_END.match(private, stop)
            position = ending.end() if ending else stop
            parts = private[entry.end() : stop], private[entry.start() : position]
            if entry["glyph"]:
                self.glyphs[entry["glyph"].decode()] = parts
            else:
                self.subroutines[int(entry["number"])] = parts
                empty = _encrypted(bytes([0] * self.padding + [RETURN]), CHARSTRING_KEY)
                self.stub = b"%d %b %b%b" % (
                    len(empty),
                    entry["read"],
                    empty,
                    private[stop:position],
                )
        self.around.append(private[position:])

    def subset(self, name: str, wanted: frozenset[str]) -> tuple[bytes, bytes]:
        """The clear and the encrypted part of a font with only the wanted glyphs."""
        kept = sorted(self.glyphs.keys() & (wanted | {".notdef"}))
        clear = ENCODED.sub(lambda line: line[0] if line[2].decode() in wanted else b"", self.clear)
        clear = re.sub(rb"/FontName /\S+", b"/FontName /" + name.encode(), clear)
        tables = [b"".join(self.glyphs[glyph][1] for glyph in kept)]
        entries = list(self.subroutine_entries(kept))
        if entries:
            tables.insert(0, b"".join(entries))
        sizes = b"/Subrs %d" % len(entries), b"/CharStrings %d" % len(kept)
        around = [
            re.sub(rb"/CharStrings \d+", sizes[1], re.sub(rb"/Subrs \d+", sizes[0], text))
            for text in self.around
        ]
        private = b"".join(text + table for text, table in zip(around, [*tables, b""], strict=True))
        return clear, _eexec_encrypted(private)

    def subroutine_entries(self, glyphs: list[str]) -> Iterator[bytes]:
        used = self.subroutines.keys() & range(RESERVED)
        waiting = [self.glyphs[glyph][0] for glyph in glyphs]
        while waiting:
            for number in _calls(waiting.pop(), self.padding):
                if number in self.subroutines and number not in used:
                    used.add(number)
                    waiting.append(self.subroutines[number][0])
        for number in range(max(used, default=-1) + 1):
            yield (
                self.subroutines[number][1]
                if number in used
                else b"dup %d %b" % (number, self.stub)
            )


@lru_cache(maxsize=8192)
def _calls(charstring: bytes, padding: int) -> tuple[int, ...]:
    """The subroutines that a charstring calls, directly or through hint replacement."""
    code = iter(_decrypted(charstring, CHARSTRING_KEY)[padding:])
    stack: list[int] = []
    called: list[int] = []
    for byte in code:
        if byte >= 32:
            stack.append(_number(byte, code))
        elif byte == CALL_SUBROUTINE:
            called += stack[-2:] if stack[-1:] == [4] else stack[-1:]
            stack = []
        elif byte == ESCAPE and next(code) == 16 and stack[-2:] == [1, 3]:
            called += stack[-3:-2]
            stack = []
        else:
            stack = []
    return tuple(called)


def _number(first: int, rest: Iterator[int]) -> int:
    if first <= 246:
        return first - 139
    if first <= 250:
        return (first - 247) * 256 + next(rest) + 108
    if first <= 254:
        return -(first - 251) * 256 - next(rest) - 108
    return int.from_bytes([next(rest) for _ in range(4)], signed=True)


@lru_cache(maxsize=256)
def _eexec_encrypted(private: bytes) -> bytes:
    return _encrypted(bytes(4) + private, EEXEC_KEY)


def _decrypted(secret: bytes, key: int) -> bytes:
    plain = bytearray()
    for byte in secret:
        plain.append(byte ^ (key >> 8))
        key = ((byte + key) * 52845 + 22719) & 0xFFFF
    return bytes(plain)


def _encrypted(plain: bytes, key: int) -> bytes:
    secret = bytearray()
    for byte in plain:
        secret.append(byte ^ (key >> 8))
        key = ((secret[-1] + key) * 52845 + 22719) & 0xFFFF
    return bytes(secret)
