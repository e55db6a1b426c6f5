"""Rating a file a batch at a time, so that memory doesn't grow with its length."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO

from ssr_panel.analysis.groups import Block, summarise
from ssr_panel.errors import SSRError
from ssr_panel.progress import Watcher
from ssr_panel.texts.rated_rows import Batches, Cells, RowsToRate
from ssr_panel.texts.rater import BATCH, Rater
from ssr_panel.texts.ratings import Ratings
from ssr_panel.texts.summary import Summary

# Ratings that take less than this never touch the disk.
_SPOOLED_BYTES = 1_000_000

Batch = tuple[list[Cells], Ratings]


def rated_batches(rater: Rater, rows: RowsToRate, column: int, watcher: Watcher) -> Iterator[Batch]:
    """Each batch's texts, which are in `column`, are rated only when the batch is taken."""
    guard = rater.new_guard()
    rater.load()
    done = 0
    watcher.advance(done, rows.count)
    stream = rows.cells()
    while batch := list(islice(stream, BATCH)):
        yield batch, rater.rate_batch(rows.texts_of(batch, column), guard)
        done += len(batch)
        watcher.advance(done, rows.count)


def write_and_summarise(
    batches: Iterable[Batch], rows: RowsToRate, write: Callable[[Batches], None], rater: Rater
) -> Summary:
    """The summary takes several passes over the ratings, so they wait in a temporary file."""
    flags: Counter[str] = Counter()
    with SpooledTemporaryFile(_SPOOLED_BYTES) as file:
        spool = _Spool(file)

        def spooled_batches() -> Iterator[Batch]:
            for cells, ratings in batches:
                group_numbers = rows.grouping.numbers(rows.groups_of(cells))
                spool.add(Block(ratings.distributions, rows.weights_of(cells), group_numbers))
                flags.update(filter(None, ratings.flags))
                yield cells, ratings

        write(spooled_batches())
        groups = summarise(
            rows.grouping.names,
            spool.blocks,
            start=rater.scale.start,
            points=rater.scale.points,
            adjust=rater.mapping != "paper",
        )
    return Summary(groups, flags, rater.scale, rater.mapping)


class _Spool:
    """Blocks of ratings in a file: all added first, then read any number of times."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._count = 0

    def add(self, block: Block) -> None:
        try:
            pickle.dump(block, self._file)
            self._file.flush()
        except OSError as error:
            raise SSRError(
                f"The ratings could not be kept in {gettempdir()}: {error.strerror}.",
                "Free some space there, or set TMPDIR to another folder.",
            ) from None
        self._count += 1

    def blocks(self) -> Iterator[Block]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
