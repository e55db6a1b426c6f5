"""A panel drawn from a population: US adults, or the user's own table of groups."""

from collections.abc import Mapping

from ssr_panel.study.attributes import CORE_ATTRIBUTES
from ssr_panel.study.panel_columns import listed_attributes, read_weights
from ssr_panel.study.population import AGE_BAND, US_ADULTS, Joint, shape_population
from ssr_panel.study.sampling import draw
from ssr_panel.study.schema import Study
from ssr_panel.tables.cells import column_key
from ssr_panel.tables.read import read_table


def draw_from_population(study: Study, size: int) -> tuple[list[dict[str, str]], str]:
    """Each persona's attributes, and where they came from, in words."""
    panel = study.panel
    path = study.find(panel.population) if panel.population else US_ADULTS
    count_column = panel.weight or "population"
    table = read_table(
        path,
        expected=(*CORE_ATTRIBUTES, *panel.attributes, count_column),
        encoding=study.encoding if panel.population else None,
        language=study.language,
    )
    base = Joint.of(listed_attributes(table, panel.attributes), read_weights(table, count_column))
    shares = {column_key(name): groups for name, groups in panel.shares.items()}
    filters = {column_key(name): wanted for name, wanted in panel.filter.items()}
    drawn = draw(shape_population(base, shares, filters), size, panel.seed)
    return drawn, _describe(path.name if panel.population else "US adults", base, shares)


def _describe(population: str, base: Joint, shares: Mapping[str, Mapping[str, float]]) -> str:
    own_shares = f"the study's own shares of {', '.join(shares)}"
    sets_every_attribute = all(name in shares for name in base.columns if name != AGE_BAND)
    if sets_every_attribute:
        source = f"drawn to {own_shares}"
    elif shares:
        source = f"drawn from {population}, with {own_shares}"
    else:
        source = f"drawn from {population}"
    independent = [name for name, groups in shares.items() if not base.covers(name, list(groups))]
    if independent:
        source += f" ({', '.join(independent)} drawn independently of the rest)"
    return source
