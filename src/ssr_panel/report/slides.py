"""Drawing slides: titles, text, tables and charts that stay editable."""

import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_MARKER_STYLE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Inches, Pt

from ssr_panel.images import Image
from ssr_panel.progress import printable
from ssr_panel.report.grids import Grid
from ssr_panel.report.palette import BLUE, INK, RULE, SOFT, STRIPE, WHITE, is_dark

LEFT, WIDTH, TOP, HEIGHT = 0.6, 12.1, 1.5, 5.0
# The place of this layout in python-pptx's default template.
_TITLE_ONLY = 5
_LONG_TITLE = 110
_FOOTER = (
    "Synthetic respondents: a language model answered as each persona. No people were surveyed."
)


class Paragraph(NamedTuple):
    text: str
    size: int
    """In points."""
    colour: str = INK
    bold: bool = False


def clip(text: str, most: int) -> str:
    """As one line of at most so many characters.

    It is cut in the middle, since names often differ only in their ends.
    """
    text = " ".join(printable(text).split())
    if len(text) <= most:
        return text
    tail = most // 3
    return f"{text[: most - tail - 1]}…{text[-tail:]}"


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
        if len(title) >= _LONG_TITLE:
            size = size * 3 // 4
        _fill(box.text_frame, [Paragraph(clip(title, 220), size, bold=True)])
        self.text([Paragraph(note, 11, SOFT)], top=6.5, height=0.5)
        footer = f"{len(self.deck.slides)}   {_FOOTER}"
        self.text([Paragraph(footer, 10, SOFT)], top=7.05, height=0.3)

    def text(
        self,
        paragraphs: Sequence[Paragraph],
        *,
        left: float = LEFT,
        top: float = TOP,
        width: float = WIDTH,
        height: float = HEIGHT,
    ) -> None:
        if any(paragraph.text for paragraph in paragraphs):
            box = self._slide.shapes.add_textbox(*map(Inches, (left, top, width, height)))
            _fill(box.text_frame, paragraphs)

    def picture(self, image: Image, left: float, top: float, width: float) -> None:
        width = min(width, (TOP + HEIGHT - top) * image.width / image.height)
        self._slide.shapes.add_picture(io.BytesIO(image.data), *map(Inches, (left, top, width)))

    def table(self, grid: Grid) -> None:
        rows, column_count = [grid.header, *grid.rows], len(grid.header)
        place = map(Inches, (LEFT, TOP, WIDTH, min(0.55 * len(rows), 4.7)))
        table = self._slide.shapes.add_table(len(rows), column_count, *place).table
        fit = _fit_table(len(rows), column_count)
        for number, column in enumerate(table.columns):
            column.width = Inches(fit.name_width if number == 0 else fit.figure_width)
        for row, cells in enumerate(rows):
            for column, value in enumerate(cells):
                text = clip(str(value), fit.most_characters(row, column))
                _fill_cell(table.cell(row, column), text, fit.font_size, row, column)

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
        for bars, colour in zip(chart.series, colours, strict=True):
            _paint(bars.format, colour)
            labels = bars.data_labels
            # A part under 3.5% has no room for its label.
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
        axis.minimum_scale, axis.maximum_scale = ends
        axis.major_unit = 0.5
        axis.major_gridlines.format.line.color.rgb = _rgb(RULE)
        for number, (line, colour) in enumerate(zip(chart.series, colours, strict=False)):
            line.smooth = False
            line.marker.style, line.marker.size = XL_MARKER_STYLE.CIRCLE, 7
            line.format.line.color.rgb = _rgb(colour)
            line.format.line.width = Pt(3.5 if number == 0 else 1.5)
            _paint(line.marker.format, colour)
        labels = chart.series[0].data_labels
        labels.show_value = True
        labels.number_format = "0.00"
        labels.position = XL_LABEL_POSITION.ABOVE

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
        chart.font.size = Pt(13)
        chart.has_title = False
        chart.has_legend = True
        chart.legend.position = XL_LEGEND_POSITION.BOTTOM
        chart.legend.include_in_layout = False
        return chart


class _TableFit(NamedTuple):
    """How a table fits a slide. Widths are in inches, and the longest texts in characters."""

    name_width: float
    figure_width: float
    font_size: int
    longest_name: int
    longest_figure: int

    def most_characters(self, row: int, column: int) -> int:
        if column == 0:
            return self.longest_name
        # A heading can wrap.
        return self.longest_figure + 30 if row == 0 else self.longest_figure


def _fit_table(rows: int, columns: int) -> _TableFit:
    name_width = max(3.6, WIDTH - 2.0 * (columns - 1))
    has_few_rows = rows < 9
    font_size = 15 if has_few_rows else 13
    if columns > 6:
        font_size -= 2
    lines_for_a_name = 2 if has_few_rows else 1
    return _TableFit(
        name_width,
        figure_width=(WIDTH - name_width) / (columns - 1),
        font_size=font_size,
        longest_name=int(name_width * 105 / font_size) * lines_for_a_name,
        longest_figure=14 if columns > 4 else 26,
    )


def _fill_cell(cell: Any, text: str, size: int, row: int, column: int) -> None:
    if row == 0:
        paragraph, background = Paragraph(text, size, WHITE, bold=True), BLUE
    else:
        paragraph, background = Paragraph(text, size), WHITE if row % 2 else STRIPE
    _fill(cell.text_frame, [paragraph])
    cell.text_frame.paragraphs[0].alignment = PP_ALIGN.LEFT if column == 0 else PP_ALIGN.RIGHT
    cell.vertical_anchor = MSO_ANCHOR.MIDDLE
    _paint(cell, background)


def _inert(name: str) -> str:
    """A chart's data is a workbook, so a space keeps a name from becoming a formula or a link."""
    name = clip(name, 60)
    is_like_a_formula = name.startswith(("=", "{="))
    is_like_a_link = ":" in name.partition(" ")[0]
    return f" {name}" if is_like_a_formula or is_like_a_link else name


def _rgb(colour: str) -> Any:
    return RGBColor(*bytes.fromhex(colour[1:]))  # type: ignore[no-untyped-call]


def _paint(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = _rgb(colour)


def _fill(frame: Any, paragraphs: Sequence[Paragraph]) -> None:
    frame.word_wrap = True
    for number, paragraph in enumerate(paragraphs):
        # A new frame has one empty paragraph.
        drawn = frame.paragraphs[0] if number == 0 else frame.add_paragraph()
        drawn.alignment = PP_ALIGN.LEFT
        drawn.space_after = Pt(paragraph.size / 2 if len(paragraphs) > 1 else 0)
        run = drawn.add_run()
        run.text = clip(paragraph.text, 1_000)
        run.font.size = Pt(paragraph.size)
        run.font.bold = paragraph.bold
        run.font.color.rgb = _rgb(paragraph.colour)
