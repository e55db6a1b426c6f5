"""Stop before a user's own scale puts answers at the wrong end."""

from ssr_panel.errors import InputError, Message, SSRError
from ssr_panel.models.catalog import open_embedder
from ssr_panel.progress import Watcher
from ssr_panel.rating.check import faults_under
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.study.language import local_embedder
from ssr_panel.study.scales import is_built_in


def require_sound_scale(
    anchors: tuple[tuple[str, ...], ...],
    labels: tuple[str, ...] | None,
    *,
    embedder: str,
    language: str,
    watcher: Watcher,
) -> None:
    """Raise InputError if a set is reversed, or most are shuffled. Lesser faults are noted.

    The check is always local, so it costs nothing and comes before any spending. Where another
    embedder will rate, only a reversal counts: embedders agree on which way a set runs, but each
    blurs other neighbours.

    `labels` are only those that were given. A set that stands in for them would vouch for its own
    direction.
    """
    if is_built_in(anchors, labels):
        return
    rates_locally = embedder.startswith("local:")
    name = embedder if rates_locally else local_embedder(language)
    checker = open_embedder(name, base_url=None, watcher=watcher)
    try:
        LanguageGuard(language, checker, name).check_anchors(anchors)
        faults = faults_under(checker, anchors, labels)
    except SSRError as error:
        if rates_locally:
            raise
        watcher.note(
            Message("The order of the scale's anchors could not be checked. ", error.message)
        )
        return
    misleading = [fault for fault in faults if fault.kind == "reversed"]
    shuffled = [fault for fault in faults if fault.is_shuffled]
    if rates_locally and len(shuffled) > len(anchors) / 2:
        misleading += shuffled
    if misleading:
        fix = str(misleading[0])
        if len(misleading) > 1:
            fix += f" {len(misleading)} of its {len(anchors)} sets fail."
        raise InputError("The scale would put answers at the wrong end.", fix)
    for fault in faults if rates_locally else ():
        watcher.note(f"The scale could be sharper. {fault}")
