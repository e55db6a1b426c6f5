"""Faults that may pass: which they are, and what they carry."""

import copy

import numpy as np
import pytest
from provider import Fail, vector

from ssr_panel.errors import Message, Setting, SSRError
from ssr_panel.models.catalog import open_embedder
from ssr_panel.models.hosted.faults import BadRequestError
from ssr_panel.models.protocols import TransientError
from ssr_panel.progress import Silent

CREDIT_IS_RESERVED = Fail(
    402,
    {"message": "Too much is in flight.", "metadata": {"reason": "in_flight_budget_exhausted"}},
    {"Retry-After": "0.01"},
)


def embed(texts):
    embedder = open_embedder("openrouter:a/b", base_url=None, watcher=Silent())
    vectors, _ = embedder.embed(texts)
    return vectors


def test_an_embedder_waits_for_reserved_credit(provider):
    faults = iter([CREDIT_IS_RESERVED] * 2)
    provider.embedding_fault = lambda call: next(faults, None)
    np.testing.assert_array_equal(embed(["I would buy it"]), [vector("I would buy it")])
    assert len(provider.embedding_calls) == 3


def test_an_embedder_does_not_wait_for_ever(provider):
    provider.embedding_fault = lambda call: CREDIT_IS_RESERVED
    with pytest.raises(SSRError, match="Too much is in flight"):
        embed(["I would buy it"])
    assert len(provider.embedding_calls) == 7


def test_an_empty_account_stops_an_embedder_at_once(provider):
    provider.embedding_fault = lambda call: Fail(402, "Insufficient credits")
    with pytest.raises(SSRError, match="out of credit") as raised:
        embed(["I would buy it"])
    assert raised.value.fix.startswith("Add some.")
    assert len(provider.embedding_calls) == 1


def test_a_passing_fault_keeps_its_fix_and_its_facts_when_copied():
    fix = Message("Raise ", Setting("timeout"), ".")
    error = TransientError("No reply.", fix, overloaded=True, retry_after=2, maybe_billed=True)
    for copied in (copy.copy(error), error.within("row 3")):
        assert (copied.overloaded, copied.retry_after, copied.maybe_billed) == (True, 2, True)
        assert copied.setting == Setting("timeout")
    assert str(error.within("row 3")) == "row 3: No reply. Raise `timeout`."


def test_a_rejection_keeps_its_complaint_when_given_a_place():
    assert BadRequestError("Rejected.", complaint="top_p").within("row 3").complaint == "top_p"
