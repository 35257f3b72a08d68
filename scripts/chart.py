"""Draws the benchmark's table as SVG: a panel of bars for each row that has a peer."""
import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

COLORS = {"Diorama": "#1f6feb", "flecs": "#8c959f", "EnTT": "#8c959f", "floor": "#d0d7de"}
COLUMNS, MARGIN, PANEL_WIDTH, PANEL_HEIGHT = 3, 16, 280, 112
LABEL_WIDTH, LONGEST_BAR, LINE = 58, 160, 18


class Row(NamedTuple):
    name: str
    unit: str
    figures: dict[str, str]
    is_missed: bool


def read_rows(page: str) -> Iterator[Row]:
    """From the table that `diorama-bench --markdown` prints."""
    for line in re.findall(r"^\| [a-z-]+ \| \w+/\w+ \|.*", page, re.M):
        name, unit, ours, flecs, entt, baseline, ratios = (cell.strip() for cell in line.strip("|").split("|"))
        floor = re.search(r"floor ([\d.]+)", baseline)
        figures = zip(COLORS, (ours, flecs, entt, floor[1] if floor else ""))
        if flecs:
            yield Row(name, unit, {who: figure for who, figure in figures if figure}, "missed" in ratios)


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
    rows = list(read_rows(page))
    width = 2 * MARGIN + COLUMNS * PANEL_WIDTH
    height = 2 * MARGIN + (len(rows) + COLUMNS - 1) // COLUMNS * PANEL_HEIGHT
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
             'font-family="sans-serif" font-size="12" fill="#1f2328">',
             "<!-- `make reference` draws this from the table in docs/performance.md. -->",
             f'<rect width="{width}" height="{height}" rx="6" fill="white"/>']
    for index, row in enumerate(rows):
        left, top = MARGIN + index % COLUMNS * PANEL_WIDTH, MARGIN + index // COLUMNS * PANEL_HEIGHT
        lines += [f'<g transform="translate({left} {top})">', *draw_panel(row), "</g>"]
    return "\n".join([*lines, "</svg>\n"])
