"""What to leave out when a model rejects a setting. A model's name doesn't say what it takes."""

import re
from collections.abc import Collection

from ssr_panel.errors import SSRError
from ssr_panel.models.hosted.faults import BadRequestError
from ssr_panel.study.schema import Model

_SAMPLING = ("temperature", "top_p")
# A model that takes no temperature is asked without one. A value out of range is the user's to fix.
_NOT_TAKEN = re.compile(r"support|deprecated|not (permitted|allowed)|unrecognized", re.I)


def concede(
    error: BadRequestError, model: Model, *, sent: Collection[str], switches: Collection[str]
) -> set[str]:
    """The settings to go without on the next try. Raises if leaving some out can't help.

    `sent` names the rejected request's settings, and `switches` those of them that were added on
    the chance that the model has them.
    """
    blamed = {name for name in sent if re.search(rf"\b{re.escape(name)}\b", error.complaint)}
    blamed_switches = blamed.intersection(switches)
    if blamed_switches:
        return blamed_switches
    blamed_sampling = blamed.intersection(_SAMPLING)
    if blamed_sampling and _NOT_TAKEN.search(error.complaint):
        return blamed_sampling
    # A study may write a setting with a prefix that the wire lacks.
    study_keys = [key for key in (*_SAMPLING, *model.settings) if key.endswith(tuple(blamed))]
    if study_keys:
        names = " and ".join(f"`{key}`" for key in study_keys)
        raise SSRError(
            f"{model.name} rejects the study's {names}.", f"Change or remove it. {error}"
        )
    # Not every server says which field it objects to.
    if switches:
        return set(switches)
    raise error
