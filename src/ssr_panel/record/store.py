"""The record's reads and writes. Each write is one transaction."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from datetime import UTC, datetime

import numpy as np
import yaml
from numpy.typing import NDArray

from ssr_panel import __version__
from ssr_panel.errors import InputError
from ssr_panel.models.protocols import Reply
from ssr_panel.record.design_json import dump_design, load_design
from ssr_panel.record.rows import Charge, Job, Screened, Setup, Spending
from ssr_panel.study.design import Design
from ssr_panel.study.images import Image
from ssr_panel.study.language import NOT_ENGLISH
from ssr_panel.study.outcomes import Cell, Outcome

_CELL = "plan.model, plan.persona, plan.question, plan.stimulus, plan.sample, plan.method"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Record:
    """A run's database, seen through its current design."""

    def __init__(self, database: sqlite3.Connection, design: Design) -> None:
        self._database, self.design = database, design
        find = "SELECT id FROM raters WHERE embedder = ? AND anchors = ? AND mapping = ?"
        self._raters = [database.execute(find, rater).fetchone()[0] for rater in _raters(design)]

    @classmethod
    def begin(cls, database: sqlite3.Connection, design: Design, jobs: Iterable[Job]) -> "Record":
        """Make `design` the current one. Earlier answers stay, and those that fit it are reused."""
        text = dump_design(design)
        with database:
            last = _last_design(database)
            if not last or dump_design(last) != text:
                row = (_now(), __version__, text)
                database.execute("INSERT INTO studies VALUES (NULL, ?, ?, ?)", row)
            images = map(astuple, design.images)
            database.executemany("INSERT OR IGNORE INTO images VALUES (?, ?, ?, ?, ?)", images)
            database.executemany(
                "INSERT OR IGNORE INTO raters VALUES (NULL, ?, ?, ?)", _raters(design)
            )
            database.execute("DELETE FROM plan")
            cells = ((*job.cell, job.key, job.source) for job in jobs)
            database.executemany("INSERT INTO plan VALUES (?, ?, ?, ?, ?, ?, ?, ?)", cells)
        return cls(database, design)

    @classmethod
    def current(cls, database: sqlite3.Connection) -> "Record":
        if not (design := _last_design(database)):
            raise InputError("This run stopped before it stored its study. Run the study again.")
        return cls(database, design)

    def add_reply(
        self,
        job: Job,
        reply: Reply,
        screened: Screened,
        charge: Charge,
        *,
        attempt: int,
        final: bool,
    ) -> None:
        design, cell = self.design, job.cell
        persona, stimulus = design.panel.personas[cell.persona], design.stimuli[cell.stimulus]
        row = {
            "key": job.key,
            "attempt": attempt,
            "final": final,
            "received": _now(),
            "concept": stimulus.concept,
            "price": stimulus.price,
            "question": design.items[cell.question].name,
            "sample": cell.sample + 1,
            "persona_id": persona.id,
            "persona": json.dumps(persona.attributes, ensure_ascii=False),
            "system_prompt": job.prompt.system,
            "user_prompt": job.prompt.user_text,
            "model": design.models[cell.model].name,
            "model_used": reply.model,
            "settings_used": json.dumps(reply.settings),
            "raw_text": reply.text,
            "text": screened.text,
            "cut_off": reply.ending == "cut_off",
            "excluded": screened.excluded,
            "method": cell.method,
            "point": screened.point,
        }
        insert = f"INSERT INTO replies ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        with self._database:
            self._database.execute(insert, list(row.values()))
            self._database.execute("DELETE FROM failures WHERE key = ?", (job.key,))
            self._insert_charge(charge)

    def add_failure(self, key: str, error: str) -> None:
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO failures VALUES (?, ?)", (key, error))

    def add_charge(self, charge: Charge) -> None:
        with self._database:
            self._insert_charge(charge)

    def _insert_charge(self, charge: Charge) -> None:
        row = (charge.model, charge.kind, *vars(charge.usage).values(), charge.against_cap)
        self._database.execute("INSERT INTO charges VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)

    def add_ratings(
        self,
        question: int,
        keys: Sequence[str],
        distributions: NDArray[np.float64],
        similarities: NDArray[np.float64],
    ) -> None:
        rows = (
            (key, self._raters[question], json.dumps(shares.tolist()), each.astype("<f8").tobytes())
            for key, shares, each in zip(keys, distributions, similarities, strict=True)
        )
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO ratings VALUES (?, ?, ?, ?)", rows)

    def add_unreadable(self, question: int, keys: Iterable[str]) -> None:
        rows = ((key, self._raters[question]) for key in keys)
        with self._database:
            insert = "INSERT OR IGNORE INTO ratings VALUES (?, ?, 'null', x'')"
            self._database.executemany(insert, rows)

    def attempts(self, key: str) -> int:
        count = self._database.execute("SELECT count(*) FROM replies WHERE key = ?", (key,))
        return int(count.fetchone()[0])

    def unanswered(self, *, follow_ups: bool = False) -> dict[int, set[str]]:
        """The keys that each model still owes: its answers, or the follow-ups that can be asked."""
        owed: dict[int, set[str]] = {}
        opinions = "SELECT key FROM answers WHERE excluded IS NULL"
        query = f"""
            SELECT model, key FROM plan WHERE key NOT IN (SELECT key FROM answers)
            AND source {f"IN ({opinions})" if follow_ups else "IS NULL"}
        """
        for model, key in self._database.execute(query):
            owed.setdefault(model, set()).add(key)
        return owed

    def text_of(self, key: str | None) -> str:
        found = self._database.execute("SELECT text FROM answers WHERE key = ?", (key,))
        return str(found.fetchone()[0])

    def progress(self) -> tuple[int, int]:
        """How many of the plan's cells need no more asking or rating, and how many there are."""
        query = """
            SELECT total(
                said.excluded IS NOT NULL
                OR answers.excluded IS NOT NULL
                OR answers.key IS NOT NULL
                    AND (plan.method != 'ssr' OR NOT :rates_words OR ratings.key IS NOT NULL)
            ), count(*)
            FROM plan
            LEFT JOIN answers ON answers.key = plan.key
            LEFT JOIN answers AS said ON said.key = plan.source
            LEFT JOIN ratings ON ratings.key = plan.key
                AND rater = json_extract(:raters, '$[' || plan.question || ']')
        """
        given = {"rates_words": self.design.uses_embedder, "raters": json.dumps(self._raters)}
        done, total = self._database.execute(query, given).fetchone()
        return int(done), total

    def latest(self, most: int) -> list[tuple[str, str]]:
        """The concept and text of the last opinions that came in."""
        query = "SELECT concept, text FROM answers WHERE excluded IS NULL AND method = 'ssr'"
        return self._database.execute(f"{query} ORDER BY id DESC LIMIT ?", (most,)).fetchall()

    def failed_keys(self) -> set[str]:
        return {key for (key,) in self._database.execute("SELECT key FROM failures")}

    def has_results(self) -> bool:
        return any(outcome.distribution for outcome in self.outcomes())

    def unrated(self, question: int) -> list[tuple[str, str]]:
        """The key and text of each opinion that has no rating on this question's scale."""
        query = """
            SELECT DISTINCT key, text FROM plan JOIN answers USING (key)
            WHERE plan.question = ? AND plan.method = 'ssr' AND excluded IS NULL
            AND NOT EXISTS (SELECT 1 FROM ratings WHERE ratings.key = plan.key AND rater = ?)
        """
        return self._database.execute(query, (question, self._raters[question])).fetchall()

    def any_rating(self, question: int) -> tuple[str, NDArray[np.float64]] | None:
        """The longest rated text, which shows most of an embedder, and its similarities."""
        query = """
            SELECT text, similarities FROM ratings JOIN answers USING (key)
            WHERE rater = ? AND distribution != 'null' ORDER BY length(text) DESC LIMIT 1
        """
        row = self._database.execute(query, (self._raters[question],)).fetchone()
        return (row[0], np.frombuffer(row[1], "<f8")) if row else None

    def prefix(self, question: int) -> str | None:
        """What the embedder put before this question's rated answers, if that was stored."""
        return self.analysis("prefix", str(self._raters[question]))

    def note_prefix(self, question: int, prefix: str) -> None:
        if self.prefix(question) != prefix:
            self.add_analysis("prefix", str(self._raters[question]), prefix.encode())

    def will_grow(self) -> bool:
        """Whether a run would ask for an answer or rate one."""
        questions = range(len(self.design.items)) if self.design.uses_embedder else ()
        return bool(self.unanswered()) or any(map(self.unrated, questions))

    def forget_ratings(self, question: int) -> None:
        with self._database:
            self._database.execute("DELETE FROM ratings WHERE rater = ?", (self._raters[question],))

    def outcomes(self, only: Cell | None = None) -> Iterator[Outcome]:
        """Those of the study's methods. A follow-up shares the fate of an answer that it lacks."""
        query = f"""
            SELECT {_CELL}, answers.text, answers.cut_off AND answers.point IS NULL,
                coalesce(answers.excluded, said.excluded) AS why, error, distribution,
                answers.point, similarities
            FROM plan
            LEFT JOIN answers ON answers.key = plan.key
            LEFT JOIN answers AS said ON said.key = plan.source
            LEFT JOIN failures ON failures.key
                = CASE WHEN said.key IS NULL THEN coalesce(source, plan.key) ELSE plan.key END
            LEFT JOIN ratings ON ratings.key = plan.key
                AND rater = json_extract(?, '$[' || plan.question || ']')
            WHERE coalesce(answers.text, why, error) IS NOT NULL
            {f"AND ({_CELL}) = (?, ?, ?, ?, ?, ?)" if only else ""} ORDER BY {_CELL}
        """
        rows = self._database.execute(query, (json.dumps(self._raters), *(only or ())))
        for *place, text, cut_off, excluded, error, shares, point, similarities in rows:
            cell, rating = Cell(*place), json.loads(shares) if shares else None
            if point is not None:
                points = range(len(self.design.items[cell.question].labels))
                rating = [float(each == point) for each in points]
            if cell.method in [method.name for method in self.design.methods]:
                why = NOT_ENGLISH if shares and not rating else excluded
                yield Outcome(cell, text, bool(cut_off), why, error, rating, similarities)

    def add_analysis(self, kind: str, results: str, content: bytes) -> None:
        with self._database:
            insert = "INSERT INTO analyses VALUES (NULL, ?, ?, ?)"
            self._database.execute(insert, (kind, results, content.decode()))

    def analysis(self, kind: str, results: str) -> str | None:
        query = "SELECT content FROM analyses WHERE kind = ? AND results = ? ORDER BY id DESC"
        row = self._database.execute(query, (kind, results)).fetchone()
        return row[0] if row else None

    def note_attempt(self, max_cost: float, problem: str | None = None) -> None:
        self.add_analysis("attempt", "", json.dumps([max_cost, problem]).encode())

    def last_attempt(self) -> tuple[float | None, str | None]:
        max_cost, problem = json.loads(self.analysis("attempt", "") or "[null, null]")
        return max_cost, problem

    def spending(self) -> list[Spending]:
        query = """
            SELECT model, kind, count(*), sum(input_tokens), sum(output_tokens),
                sum(reasoning_tokens), CASE WHEN count(dollars) = count(*) THEN sum(dollars) END,
                total(dollars)
            FROM charges GROUP BY kind, model
        """
        return [Spending(*row) for row in self._database.execute(query)]

    def spent_against_cap(self) -> float:
        return float(self._database.execute("SELECT total(against_cap) FROM charges").fetchone()[0])

    def setups(self) -> list[Setup]:
        query = """
            SELECT answers.model, model_used, settings_used, count(*)
            FROM plan JOIN answers USING (key) GROUP BY plan.model, 2, 3
        """
        rows = self._database.execute(query)
        return [Setup(model, used, json.loads(sent), count) for model, used, sent, count in rows]

    def example_prompt(self) -> tuple[str, str] | None:
        query = "SELECT system_prompt, user_prompt FROM plan JOIN answers USING (key)"
        row = self._database.execute(
            f"{query} ORDER BY plan.method != 'ssr', {_CELL} LIMIT 1"
        ).fetchone()
        return (row[0], row[1]) if row else None

    def started(self) -> tuple[str, str]:
        """When the current study was first run, and by which version."""
        query = "SELECT started, version FROM studies ORDER BY id DESC"
        when, version = self._database.execute(query).fetchone()
        return when, version


def _last_design(database: sqlite3.Connection) -> Design | None:
    last = database.execute("SELECT design FROM studies ORDER BY id DESC").fetchone()
    images = {row[0]: Image(*row) for row in database.execute("SELECT * FROM images")}
    return load_design(last[0], images) if last else None


def design_with_results(database: sqlite3.Connection) -> Design | None:
    """The current design, if any of its answers has been rated."""
    if not database.execute("SELECT 1 FROM studies").fetchone():
        return None
    record = Record.current(database)
    return record.design if record.has_results() else None


def answered_keys(database: sqlite3.Connection) -> set[str]:
    return {key for (key,) in database.execute("SELECT key FROM answers")}


def note_server(database: sqlite3.Connection, model: str, address: tuple[str, str]) -> None:
    with database:
        insert = "INSERT INTO analyses VALUES (NULL, 'server', ?, ?)"
        database.execute(insert, (model, json.dumps(address)))


def server_that_answered(database: sqlite3.Connection, model: str) -> tuple[str, str] | None:
    """Its last address, once it has done any work: a mistyped one is free to correct."""
    query = """
        SELECT content FROM analyses WHERE kind = 'server' AND results = :model
        AND EXISTS (SELECT 1 FROM charges WHERE model = :model AND kind != 'lost')
        ORDER BY id DESC
    """
    row = database.execute(query, {"model": model}).fetchone()
    if not row:
        return None
    host, path = json.loads(row[0])
    return host, path


def files_named(database: sqlite3.Connection) -> set[str]:
    """Every value in the run's studies and validations that could be the path of an input."""
    named: set[str] = set()
    for (text,) in database.execute("SELECT design FROM studies"):
        design = json.loads(text)
        events = yaml.parse(design.get("study_file") or "", yaml.BaseLoader)
        named.update(event.value for event in events if isinstance(event, yaml.ScalarEvent))
        # A record of format 1 has no study file, and names only the panel's.
        named.update(
            re.findall(
                r"from (.+?\.\w+)(?:,|$)", (design.get("panel") or design["sample"])["source"]
            )
        )
    query = """
        SELECT json_extract(content, '$.survey') FROM analyses
        WHERE kind IN ('validation', 'calibration')
    """
    return named | {survey for (survey,) in database.execute(query)}


def _raters(design: Design) -> list[tuple[str, str, str]]:
    return [(design.embedder, json.dumps(item.anchors), design.mapping) for item in design.items]
