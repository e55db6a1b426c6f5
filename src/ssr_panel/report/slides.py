"""Drawing slides: titles, text, tables and charts that stay editable."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_MARKER_STYLE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Inches, Pt

from ssr_panel.progress import printable
from ssr_panel.report.grids import Grid
from ssr_panel.report.palette import BLUE, INK, SOFT, WHITE, is_dark
from ssr_panel.study.images import Image

LEFT, WIDTH, TOP, HEIGHT = 0.6, 12.1, 1.5, 5.0
_TITLE_ONLY = 5
_FOOTER = (
    "Synthetic respondents: a language model answered as each persona. No people were surveyed."
)

Paragraph = tuple[str, int, bool, str]
"""Its text, size in points, boldness and colour."""


def clip(text: str, most: int) -> str:
    """Cut in the middle, since names often differ only in their ends."""
    text, end = " ".join(printable(text).split()), most // 3
    return text if len(text) <= most else f"{text[: most - end - 1]}…{text[-end:]}"


class Slides:
    """Places and sizes are in inches, on a slide of 16:9."""

    def __init__(self, title: str) -> None:
        self.deck: Any = Presentation()
        self.deck.slide_width, self.deck.slide_height = Inches(13.333), Inches(7.5)
        about = self.deck.core_properties
        about.title, about.comments = clip(title, 250), _FOOTER
        about.author = about.last_modified_by = "ssr-panel"
        self._slide: Any = None

    def new(self, title: str, note: str = "", *, top: float = 0.35, size: int = 24) -> None:
        self._slide = self.deck.slides.add_slide(self.deck.slide_layouts[_TITLE_ONLY])
        box = self._slide.shapes.title
        box.left, box.top, box.width, box.height = map(Inches, (LEFT, top, WIDTH, size / 23))
        size = size if len(title) < 110 else size * 3 // 4
        _fill(box.text_frame, [(clip(title, 220), size, True, INK)])
        self.text([(note, 11, False, SOFT)], top=6.5, height=0.5)
        self.text([(f"{len(self.deck.slides)}   {_FOOTER}", 10, False, SOFT)], top=7.05, height=0.3)

    def text(
        self,
        paragraphs: Sequence[Paragraph],
        *,
        left: float = LEFT,
        top: float = TOP,
        width: float = WIDTH,
        height: float = HEIGHT,
    ) -> None:
        if any(text for text, *_ in paragraphs):
            box = self._slide.shapes.add_textbox(*map(Inches, (left, top, width, height)))
            _fill(box.text_frame, paragraphs, spaced=len(paragraphs) > 1)

    def picture(self, image: Image, left: float, top: float, width: float) -> None:
        width = min(width, (TOP + HEIGHT - top) * image.width / image.height)
        self._slide.shapes.add_picture(io.BytesIO(image.data), *map(Inches, (left, top, width)))

    def table(self, grid: Grid) -> None:
        rows, columns = [grid.header, *grid.rows], len(grid.header)
        place = map(Inches, (LEFT, TOP, WIDTH, min(0.55 * len(rows), 4.7)))
        table = self._slide.shapes.add_table(len(rows), columns, *place).table
        first = max(3.6, WIDTH - 2.0 * (columns - 1))
        for at, column in enumerate(table.columns):
            column.width = Inches((WIDTH - first) / (columns - 1) if at else first)
        for line, cells in enumerate(rows):
            for at, value in enumerate(cells):
                cell, size = table.cell(line, at), (15 if len(rows) < 9 else 13) - 2 * (columns > 6)
                text = clip(
                    str(value),
                    (14 if columns > 4 else 26) + 30 * (not line)
                    if at
                    else int(first * 105 / size) * (1 + (len(rows) < 9)),
                )
                _fill(cell.text_frame, [(text, size, not line, INK if line else WHITE)])
                cell.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT if at else PP_ALIGN.LEFT
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                _paint(cell, ("#f4f6f8", WHITE)[line % 2] if line else BLUE)

    def stacked_bars(
        self,
        names: Sequence[str],
        series: Mapping[str, Sequence[float | None]],
        colours: Sequence[str],
    ) -> None:
        height = min(HEIGHT, 1.2 + 0.8 * len(names))
        chart = self._chart(XL_CHART_TYPE.BAR_STACKED_100, names, series, "0%", height)
        chart.category_axis.reverse_order = True
        chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
        chart.plots[0].gap_width = 45
        for each, colour in zip(chart.series, colours, strict=True):
            _paint(each.format, colour)
            labels = each.data_labels
            labels.show_value, labels.number_format = True, '[>=0.035]0%;""'
            labels.font.size = Pt(12)
            labels.font.color.rgb = _rgb(WHITE if is_dark(colour) else INK)

    def lines(
        self,
        names: Sequence[str],
        series: Mapping[str, Sequence[float | None]],
        colours: Sequence[str],
        ends: tuple[float, float],
    ) -> None:
        """The first line is the boldest, and has its values beside it."""
        chart = self._chart(XL_CHART_TYPE.LINE_MARKERS, names, series, "0.00", HEIGHT)
        axis = chart.value_axis
        axis.minimum_scale, axis.maximum_scale, axis.major_unit = *ends, 0.5
        axis.major_gridlines.format.line.color.rgb = _rgb("#dde1e6")
        for at, (each, colour) in enumerate(zip(chart.series, colours, strict=False)):
            each.smooth, each.marker.style, each.marker.size = False, XL_MARKER_STYLE.CIRCLE, 7
            each.format.line.color.rgb, each.format.line.width = (
                _rgb(colour),
                Pt(1.5 if at else 3.5),
            )
            _paint(each.marker.format, colour)
        labels = chart.series[0].data_labels
        labels.show_value, labels.number_format, labels.position = (
            True,
            "0.00",
            XL_LABEL_POSITION.ABOVE,
        )

    def _chart(
        self,
        kind: Any,
        names: Sequence[str],
        series: Mapping[str, Sequence[float | None]],
        form: str,
        height: float,
    ) -> Any:
        data: Any = CategoryChartData(number_format=form)  # type: ignore[no-untyped-call]
        data.categories = list(map(_inert, names))
        for name, values in series.items():
            data.add_series(_inert(name), values)
        place = map(Inches, (LEFT, TOP, WIDTH, height))
        chart = self._slide.shapes.add_chart(kind, *place, data).chart
        chart.font.size, chart.has_title, chart.has_legend = Pt(13), False, True
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
        return chart


def _inert(name: str) -> str:
    """A chart's data is a workbook, in which such text would become a formula or a link."""
    name = clip(name, 60)
    return f" {name}" if name.startswith(("=", "{=")) or ":" in name.partition(" ")[0] else name


def _rgb(colour: str) -> Any:
    return RGBColor(*bytes.fromhex(colour[1:]))  # type: ignore[no-untyped-call]


def _paint(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = _rgb(colour)


def _fill(frame: Any, paragraphs: Sequence[Paragraph], *, spaced: bool = False) -> None:
    frame.word_wrap = True
    for at, (text, size, bold, colour) in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        paragraph.alignment, paragraph.space_after = PP_ALIGN.LEFT, Pt(size / 2 if spaced else 0)
        run = paragraph.add_run()
        run.text = clip(text, 1_000)
        run.font.size, run.font.bold, run.font.color.rgb = Pt(size), bold, _rgb(colour)
