"""Line plots, side by side. Lines differ by their dashes, so colour is never needed."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

from reportlab.graphics import shapes
from reportlab.graphics.shapes import Drawing, Group
from reportlab.lib.colors import HexColor, white
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from dvt_desktop.core.document import Line, Plot
from dvt_desktop.core.numbers import axis_ticks
from dvt_desktop.documents.colours import ACCENT, INK, QUIET, RULE
from dvt_desktop.documents.lettering import BOLD, REGULAR, load_fonts, printed

_COLOURS = (ACCENT, HexColor("#b4500f"), INK, HexColor("#6b4c9a"), HexColor("#3c7a36"))
_DASHES = (None, (5, 2), (1.2, 1.6), (6, 1.6, 1.2, 1.6), (6, 1.5, 1.2, 1.5, 1.2, 1.5), (10, 3))
_REFERENCE_DASHES = ((2.5, 2.5), (8, 2), (0.7, 1.5))
_SIZE, _LEADING = 7, 9.5
_LEFT, _RIGHT, _ABOVE = 36, 12, 10  # room round the frame, for the axis and the last tick's label
_LARGEST, _SAMPLE = 190, 22  # the frame's side, and the length of a line in the legend

Pen = dict[str, Any]


def draw_plots(plots: tuple[Plot, ...], width: float) -> Flowable:
    if not plots:
        return Drawing(width, 0)
    load_fonts()
    side = min(width / len(plots) - _LEFT - _RIGHT, _LARGEST)
    cell = min(width / len(plots), side * 1.4)
    titles = [_wrapped(plot.title, side + _RIGHT, BOLD, _SIZE + 1) for plot in plots]
    heading = _ABOVE + _LEADING * max(map(len, titles))
    panels = [_panel(plot, title, side) for plot, title in zip(plots, titles, strict=True)]
    below = max(depth for _group, depth in panels)
    drawing = Drawing(width, heading + 4 + side + below, initialFontName=REGULAR)
    for place, (group, _depth) in enumerate(panels):
        group.translate((width - cell * len(plots)) / 2 + cell * place + _LEFT, below)
        drawing.add(group)
    return drawing


def _panel(plot: Plot, title: list[str], side: float) -> tuple[Group, float]:
    """With the frame's corner at the origin, and how far the panel reaches below it."""
    panel = Group(*_axes(plot, side), _curves(plot, side))
    for row, text in enumerate(reversed(title)):
        panel.add(_text(0, side + 6 + row * _LEADING, text, fontName=BOLD, fontSize=_SIZE + 1))
    y = -22.0
    for text in _wrapped(plot.x_label, side):
        panel.add(_text(side / 2, y, text, textAnchor="middle"))
        y -= _LEADING
    y -= 3
    for line, pen in _pens(plot):
        if not line.name:
            continue
        panel.add(shapes.Line(0, y + 2.4, _SAMPLE, y + 2.4, **pen))
        if line.marked:
            panel.add(_dot(_SAMPLE / 2, y + 2.4, pen))
        for text in _wrapped(line.name, side + _RIGHT - _SAMPLE - 5):
            panel.add(_text(_SAMPLE + 5, y, text))
            y -= _LEADING
    return panel, -y


def _axes(plot: Plot, side: float) -> Iterator[Any]:
    grid: Pen = {"strokeColor": RULE, "strokeWidth": 0.3}
    for share, text in axis_ticks(plot.x_range):
        x = share * side
        yield shapes.Line(x, -2, x, side, **grid)
        yield _text(x, -10, text, textAnchor="middle", fillColor=QUIET, fontSize=_SIZE - 0.5)
    widest = 0.0
    for share, text in axis_ticks(plot.y_range):
        y = share * side
        yield shapes.Line(-2, y, side, y, **grid)
        yield _text(-4, y - 2.3, text, textAnchor="end", fillColor=QUIET, fontSize=_SIZE - 0.5)
        widest = max(widest, stringWidth(text, REGULAR, _SIZE - 0.5))
    yield shapes.PolyLine([0, side, 0, 0, side, 0], strokeColor=QUIET, strokeWidth=0.6)
    label = Group(_text(side / 2, widest + 9, printed(plot.y_label), textAnchor="middle"))
    label.rotate(90)
    yield label


def _curves(plot: Plot, side: float) -> Group:
    # What leaves the frame is cut off there, but a line along its edge keeps its width.
    window = shapes.Path(isClipPath=1, strokeColor=None, fillColor=None)
    window.moveTo(-1, -1)
    for corner in ((side + 1, -1), (side + 1, side + 1), (-1, side + 1)):
        window.lineTo(*corner)
    window.closePath()
    lines, dots = Group(window), Group()
    for line, pen in reversed(list(_pens(plot))):  # the first line is drawn on top
        points = [
            (_along(x, plot.x_range, side), _along(y, plot.y_range, side))
            for x, y in line.points
            if math.isfinite(x + y)
        ]
        if len(points) > 1:
            lines.add(shapes.PolyLine(list(itertools.chain(*points)), strokeLineJoin=1, **pen))
        if line.marked or len(points) == 1:
            for x, y in points:
                if min(x, y) >= 0 and max(x, y) <= side:
                    dots.add(_dot(x, y, pen))
    return Group(lines, dots)


def _pens(plot: Plot) -> Iterator[tuple[Line, Pen]]:
    data = zip(itertools.cycle(_COLOURS), itertools.cycle(_DASHES))
    references = zip(itertools.repeat(QUIET), itertools.cycle(_REFERENCE_DASHES))
    for line in plot.lines:
        colour, dashes = next(references) if line.dashed else next(data)
        width = 0.5 if line.dashed else 1.3
        yield line, {"strokeColor": colour, "strokeWidth": width, "strokeDashArray": dashes}


def _dot(x: float, y: float, pen: Pen) -> shapes.Circle:
    fill = white if pen["strokeDashArray"] else pen["strokeColor"]
    return shapes.Circle(x, y, 1.7, fillColor=fill, strokeColor=pen["strokeColor"], strokeWidth=0.8)


def _along(value: float, limits: tuple[float, float], side: float) -> float:
    return side * (value - limits[0]) / (limits[1] - limits[0])


def _wrapped(text: str, width: float, font: str = REGULAR, size: float = _SIZE) -> list[str]:
    return list(simpleSplit(printed(text), font, size, width))


def _text(x: float, y: float, text: str, **style: Any) -> shapes.String:
    plain: dict[str, Any] = {"fontName": REGULAR, "fontSize": _SIZE, "fillColor": INK}
    return shapes.String(x, y, text, **plain | style)
