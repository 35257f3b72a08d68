"""Draws the benchmark's table as SVG: a panel of bars for each row that has a peer."""
import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

OURS, PEER, FLOOR = "#1f6feb", "#8c959f", "#d0d7de"
COLORS = {"Diorama": OURS, "one-thread": OURS, "dio_get": OURS, "flecs": PEER, "flecs-direct": PEER, "EnTT": PEER,
          "floor": FLOOR}
COLUMNS, MARGIN, PANEL_WIDTH, TITLE_AND_GAP = 3, 16, 290, 40
LABEL_WIDTH, LONGEST_BAR, LINE = 78, 150, 18


class Row(NamedTuple):
    name: str
    unit: str
    figures: dict[str, str]
    is_missed: bool


def read_rows(page: str) -> Iterator[Row]:
    """From the table that `diorama-bench --markdown` prints."""
    for line in re.findall(r"^\| [a-z-]+ \| \w+/\w+ \|.*", page, re.M):
        name, unit, ours, flecs, entt, baseline, ratios = (cell.strip() for cell in line.strip("|").split("|"))
        figures = {"Diorama": ours, "flecs": flecs, "EnTT": entt, **dict(re.findall(r"([\w-]+) ([\d.]+)", baseline))}
        if flecs:
            yield Row(name, unit, {who: figures[who] for who in COLORS if figures.get(who)}, "missed" in ratios)


def draw_panel(row: Row) -> Iterator[str]:
    verdict = '<tspan dx="8" fill="#bc4c00">a goal is missed</tspan>' if row.is_missed else ""
    yield (f'<text y="14"><tspan font-weight="bold">{escape(row.name)}</tspan>'
           f'<tspan dx="8" fill="#59636e">{escape(row.unit.partition("/")[0])}</tspan>{verdict}</text>')
    most = max(map(float, row.figures.values()))
    for index, (who, figure) in enumerate(row.figures.items()):
        top, length = 24 + index * LINE, LONGEST_BAR * float(figure) / most
        yield (f'<text y="{top + 11}">{who}</text>'
               f'<rect x="{LABEL_WIDTH}" y="{top}" width="{length:.1f}" height="14" fill="{COLORS[who]}"/>'
               f'<text x="{LABEL_WIDTH + length + 5:.1f}" y="{top + 11}">{figure}</text>')


def draw_chart(page: str) -> str:
    rows, top = list(read_rows(page)), MARGIN
    panels: list[str] = []
    for band in (rows[first:first + COLUMNS] for first in range(0, len(rows), COLUMNS)):
        for index, row in enumerate(band):
            panels += [f'<g transform="translate({MARGIN + index * PANEL_WIDTH} {top})">', *draw_panel(row), "</g>"]
        top += TITLE_AND_GAP + LINE * max(len(row.figures) for row in band)
    width = 2 * MARGIN + COLUMNS * PANEL_WIDTH
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {top}" width="{width}" '
                      'font-family="sans-serif" font-size="12" fill="#1f2328">',
                      "<!-- `make reference` draws this from the table in docs/performance.md. -->",
                      f'<rect width="{width}" height="{top}" rx="6" fill="white"/>', *panels, "</svg>\n"])
