"""Plots a village's stocks through the C API: plot_stocks.py LIBCROFT_C OUT.svg"""

import ctypes
import sys
from pathlib import Path

COLOURS = {"log": "#d55e00", "meal": "#0072b2", "wheat": "#e69f00", "berry": "#cc79a7"}
HOURS = 10 * 24
TICKS_AN_HOUR = 1000


class World:
    def __init__(self, library: str, name: str) -> None:
        self.croft = ctypes.CDLL(library)
        self.croft.croft_error.restype = ctypes.c_char_p
        self.handle = ctypes.c_void_p()
        self.check(self.croft.croft_load(name.encode(), 1, ctypes.byref(self.handle)))

    def check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self.croft.croft_error().decode())

    def call(self, name: str, *arguments: object) -> None:
        self.check(getattr(self.croft, f"croft_{name}")(self.handle, *arguments))

    def kind_name(self, kind: int) -> str:
        name = ctypes.c_char_p()
        self.call("kind_name", kind, ctypes.byref(name))
        return (name.value or b"").decode()

    def stocks(self) -> dict[str, int]:
        units = ctypes.POINTER(ctypes.c_int64)()
        count = ctypes.c_size_t()
        self.call("tally", b"stocked", ctypes.byref(units), ctypes.byref(count))
        # Copied at once, as the next call may move them.
        copied: list[int] = units[: count.value]
        return {self.kind_name(kind): number for kind, number in enumerate(copied)}


def plot(history: list[dict[str, int]]) -> str:
    top = max(stocks[kind] for stocks in history for kind in COLOURS)
    parts = [f'<text x="10" y="20">Stocks over {HOURS // 24} days, from 0 to {top}</text>']
    for place, (kind, colour) in enumerate(COLOURS.items()):
        points = " ".join(f"{10 + 3 * hour},{330 - 300 * stocks[kind] // top}" for hour, stocks in enumerate(history))
        parts.append(f'<polyline fill="none" stroke="{colour}" stroke-width="2" points="{points}"/>')
        parts.append(f'<text x="{480 + 60 * place}" y="20" fill="{colour}">{kind}</text>')
    size = 'width="740" height="340"'
    body = "\n".join([f'<rect {size} fill="white"/>', *parts])
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">\n{body}\n</svg>\n'


def main(library: str, out: str) -> None:
    world = World(library, "village")
    history = []
    for _ in range(HOURS):
        world.call("step", ctypes.c_int64(TICKS_AN_HOUR))
        history.append(world.stocks())
    world.call("close")
    Path(out).write_text(plot(history), encoding="utf-8")
    stocked = [kind for kind in COLOURS if any(stocks[kind] for stocks in history)]
    print(f"plotted {len(history)} hours of", ", ".join(stocked))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])

# Output:
# plotted 240 hours of log, meal, wheat, berry
