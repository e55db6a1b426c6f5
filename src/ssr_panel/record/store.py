"""A study in the record: its design, its plan, and what became of each cell of that."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from ssr_panel.errors import InputError
from ssr_panel.images import Image
from ssr_panel.record.answers import AnswerLog, now
from ssr_panel.record.codes import CodeLog
from ssr_panel.record.design_json import dump_design, load_design
from ssr_panel.record.messages import load_message
from ssr_panel.record.notes import Notes
from ssr_panel.record.rows import Setup
from ssr_panel.study.design import Design
from ssr_panel.study.methods import BLEND, CODING_STEP, GUESS_STEP, ODDS_STEP
from ssr_panel.study.outcomes import Cell, Outcome
from ssr_panel.version import __version__

_CELL = "plan.model, plan.persona, plan.question, plan.stimulus, plan.sample, plan.method"
_SIDE_STEPS = f"('{GUESS_STEP}', '{ODDS_STEP}')"
_STEP_OF_A_BLEND = f"""
    CASE WHEN plan.method = '{BLEND.name}' THEN (
        SELECT text FROM plan AS step JOIN answers USING (key)
        WHERE (step.model, step.persona, step.question, step.stimulus, step.sample, step.method)
            = (plan.model, plan.persona, plan.question, plan.stimulus, 0, '{{step}}')
    ) END
"""
_WITH_ANSWERS_AND_RATINGS = """
    plan
    LEFT JOIN answers ON answers.key = plan.key
    LEFT JOIN ratings ON ratings.key = plan.key AND ratings.scorer = plan.scorer
"""
# A task that needs another's answer shares that answer's fate.
_WHY_A_NEED_WAS_EXCLUDED = """
    CASE WHEN answers.key IS NULL THEN (
        SELECT earlier.excluded FROM needs JOIN answers AS earlier ON earlier.key = needs.needed
        WHERE needs.key = plan.key AND earlier.excluded IS NOT NULL
    ) END
"""
_KEY_THAT_FAILED = """
    CASE WHEN answers.key IS NULL THEN coalesce((
        SELECT needed FROM needs JOIN failures AS earlier ON earlier.key = needs.needed
        WHERE needs.key = plan.key
    ), plan.key) END
"""


class PlanRow(NamedTuple):
    cell: Cell
    key: str
    """Cells that would send the very same request share one."""
    scorer: int | None
    """None for an answer that is not rated itself."""
    needs: Sequence[str]
    """The keys of the answers that it waits for, directly or through others."""


class Record:
    """A run's database, seen through its current design."""

    def __init__(self, database: sqlite3.Connection, design: Design) -> None:
        self._database, self.design = database, design
        self.answers, self.notes = AnswerLog(database), Notes(database)
        self.codes = CodeLog(database)

    @classmethod
    def find(cls, database: sqlite3.Connection) -> Self | None:
        last = database.execute("SELECT design FROM studies ORDER BY id DESC").fetchone()
        return cls(database, load_design(last[0], _images(database))) if last else None

    @classmethod
    def current(cls, database: sqlite3.Connection) -> Self:
        record = cls.find(database)
        if not record:
            raise InputError(
                "This folder holds no study: it has judged rows, or its run stopped at the start.",
                "Name a study's run folder, or run the study again.",
            )
        return record

    @classmethod
    def begin(cls, database: sqlite3.Connection, design: Design, plan: Iterable[PlanRow]) -> Self:
        """Make `design` the current one. Earlier answers stay, and those that fit it are reused."""
        needs: list[tuple[str, str]] = []

        def rows() -> Iterator[tuple[object, ...]]:
            for row in plan:
                for needed in row.needs:
                    needs.append((row.key, needed))
                yield (*row.cell, row.key, row.scorer)

        with database:
            _store_design(database, design)
            database.execute("DELETE FROM plan")
            database.executemany("INSERT INTO plan VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows())
            database.executemany("INSERT OR IGNORE INTO needs VALUES (?, ?)", needs)
        return cls(database, design)

    def set_aside(self) -> None:
        """Keep this design's plan while the database is open, for `restore`."""
        self._database.execute("CREATE TEMP TABLE earlier_plan AS SELECT * FROM plan")

    def restore(self) -> None:
        with self._database:
            _store_design(self._database, self.design)
            self._database.execute("DELETE FROM plan")
            self._database.execute("INSERT INTO plan SELECT * FROM earlier_plan")

    def progress(self) -> tuple[int, int]:
        """How many of the plan's opinions need no more asking or rating, and how many there are."""
        odds = _STEP_OF_A_BLEND.format(step=ODDS_STEP)
        query = f"""
            SELECT total(
                (ratings.key IS NOT NULL AND (plan.method != '{BLEND.name}' OR {odds} IS NOT NULL))
                OR answers.excluded IS NOT NULL
                OR (answers.key IS NOT NULL AND plan.scorer IS NULL)
                OR {_WHY_A_NEED_WAS_EXCLUDED} IS NOT NULL
            ), count(*)
            FROM {_WITH_ANSWERS_AND_RATINGS}
            WHERE plan.method NOT IN {_SIDE_STEPS}
        """
        done, total = self._database.execute(query).fetchone()
        return int(done), total

    def is_complete(self) -> bool:
        done, total = self.progress()
        return done == total

    def has_results(self) -> bool:
        return any(outcome.distribution for outcome in self.outcomes())

    def latest(self, most: int) -> list[tuple[str, str]]:
        """The concept and text of the last answers in words that came in."""
        query = f"""
            SELECT concept, text FROM answers
            WHERE excluded IS NULL AND point IS NULL AND method NOT IN {_SIDE_STEPS}
                AND method != '{CODING_STEP}'
            ORDER BY id DESC LIMIT ?
        """
        return self._database.execute(query, (most,)).fetchall()

    def last_attempt(self) -> tuple[float | None, str | None]:
        return self.notes.last_attempt()

    def unrated(self, scorer: int) -> list[tuple[str, str]]:
        """The key and text of each answer that this scorer has yet to rate."""
        query = """
            SELECT DISTINCT key, text FROM plan JOIN answers USING (key)
            WHERE plan.scorer = :scorer AND excluded IS NULL
            AND NOT EXISTS (SELECT 1 FROM ratings WHERE key = plan.key AND scorer = :scorer)
        """
        return self._database.execute(query, {"scorer": scorer}).fetchall()

    def prefix(self, question: int) -> str | None:
        """What the embedder put before this question's rated answers, if that was stored."""
        query = """
            SELECT max(prefix) FROM scorers
            WHERE id IN (SELECT scorer FROM plan WHERE model = 0 AND persona = 0 AND question = ?)
        """
        prefix: str | None = self._database.execute(query, (question,)).fetchone()[0]
        return prefix

    def outcomes(self, only: Cell | None = None) -> Iterator[Outcome]:
        """Those of the study's methods, for each cell that was asked."""
        query = f"""
            SELECT {_CELL}, answers.text, answers.cut_off AND answers.point IS NULL,
                coalesce(answers.excluded, flag, {_WHY_A_NEED_WAS_EXCLUDED}) AS why,
                error, parts, distribution, variants,
                {_STEP_OF_A_BLEND.format(step=ODDS_STEP)},
                {_STEP_OF_A_BLEND.format(step=GUESS_STEP)}
            FROM {_WITH_ANSWERS_AND_RATINGS}
            LEFT JOIN failures ON failures.key = {_KEY_THAT_FAILED}
            WHERE coalesce(answers.text, why, error) IS NOT NULL
            {f"AND ({_CELL}) = (?, ?, ?, ?, ?, ?)" if only else ""} ORDER BY {_CELL}
        """
        methods = {method.name for method in self.design.methods}
        rows = self._database.execute(query, only or ())
        for *place, text, cut_off, excluded, error, parts, shares, variants, odds, guess in rows:
            cell = Cell(*place)
            if cell.method in methods:
                failure = error and load_message(error, parts)
                distribution = json.loads(shares) if shares else None
                outcome = Outcome(
                    cell, text, bool(cut_off), excluded, failure, distribution, variants
                )
                if self.design.blend and cell.method == BLEND.name:
                    price = self.design.stimuli[cell.stimulus].asking_price
                    outcome = self.design.blend.applied_to(
                        outcome,
                        log_odds=float(odds) if odds else None,
                        times_expected=price.times_guess(guess) if price and guess else None,
                    )
                yield outcome

    def setups(self) -> list[Setup]:
        query = f"""
            SELECT answers.model, model_used, settings_used, count(*)
            FROM plan JOIN answers USING (key) WHERE plan.method NOT IN {_SIDE_STEPS}
            GROUP BY plan.model, 2, 3
        """
        rows = self._database.execute(query)
        return [Setup(model, used, json.loads(sent), count) for model, used, sent, count in rows]

    def example_prompt(self) -> tuple[str, str] | None:
        """The first that was answered in words, or else the first of any."""
        query = f"""
            SELECT system_prompt, user_prompt FROM plan JOIN answers USING (key)
            WHERE plan.method NOT IN {_SIDE_STEPS}
            ORDER BY point IS NOT NULL OR excluded IS NOT NULL, {_CELL} LIMIT 1
        """
        row = self._database.execute(query).fetchone()
        return (row[0], row[1]) if row else None

    def started(self) -> tuple[str, str]:
        """When the current study was first run, and by which version."""
        query = "SELECT started, version FROM studies ORDER BY id DESC"
        when, version = self._database.execute(query).fetchone()
        return when, version

    def every_design(self) -> Iterator[Design]:
        """Each that was ever run in this folder."""
        images = _images(self._database)
        for (text,) in self._database.execute("SELECT design FROM studies"):
            yield load_design(text, images)


def _store_design(database: sqlite3.Connection, design: Design) -> None:
    text, last = dump_design(design), Record.find(database)
    if not last or dump_design(last.design) != text:
        database.execute("INSERT INTO studies VALUES (NULL, ?, ?, ?)", (now(), __version__, text))
    images = (
        (image.digest, image.media_type, image.width, image.height, image.data)
        for image in design.images
    )
    database.executemany("INSERT OR IGNORE INTO images VALUES (?, ?, ?, ?, ?)", images)


def _images(database: sqlite3.Connection) -> dict[str, Image]:
    return {row[0]: Image(*row) for row in database.execute("SELECT * FROM images")}
