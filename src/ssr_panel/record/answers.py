"""Replies, failures and charges, for any kind of job. Each write is one transaction."""

import json
import sqlite3
from datetime import UTC, datetime

from ssr_panel.models.protocols import Prompt, Reply
from ssr_panel.record.messages import dump_parts, load_message
from ssr_panel.record.rows import Answer, Charge, Labels, Screened, Spending


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class AnswerLog:
    """A key's answer is its final reply. Earlier ones were non-answers that were asked again."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add_reply(
        self,
        key: str,
        *,
        prompt: Prompt,
        labels: Labels,
        reply: Reply,
        screened: Screened,
        charge: Charge,
        attempt: int,
        final: bool,
    ) -> None:
        earlier_turns = [(turn.role, turn.text) for turn in prompt.conversation[:-1]]
        row = {
            "key": key,
            "attempt": attempt,
            "final": final,
            "received": now(),
            "concept": labels.concept,
            "price": labels.price,
            "question": labels.question,
            "sample": labels.sample,
            "persona_id": labels.persona_id,
            "persona": json.dumps(dict(labels.persona), ensure_ascii=False),
            "method": labels.method,
            "system_prompt": prompt.system,
            "earlier_turns": json.dumps(earlier_turns) if earlier_turns else None,
            "user_prompt": prompt.user_text,
            "model": charge.model,
            "model_used": reply.model,
            "settings_used": json.dumps(reply.settings),
            "raw_text": reply.text,
            "text": screened.text,
            "cut_off": reply.ending == "cut_off",
            "excluded": screened.excluded,
            "point": screened.point,
        }
        insert = f"INSERT INTO replies ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        with self._database:
            self._database.execute(insert, list(row.values()))
            self._database.execute("DELETE FROM failures WHERE key = ?", (key,))
            self._insert_charge(charge)

    def add_failure(self, key: str, message: str) -> None:
        row = (key, str(message), dump_parts(message))
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO failures VALUES (?, ?, ?)", row)

    def add_charge(self, charge: Charge) -> None:
        with self._database:
            self._insert_charge(charge)

    def _insert_charge(self, charge: Charge) -> None:
        usage = charge.usage
        tokens = (usage.input_tokens, usage.output_tokens, usage.reasoning_tokens)
        row = (charge.model, charge.kind, *tokens, usage.dollars, charge.against_cap)
        self._database.execute("INSERT INTO charges VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)

    def attempts(self, key: str) -> int:
        count = self._database.execute("SELECT count(*) FROM replies WHERE key = ?", (key,))
        return int(count.fetchone()[0])

    def answer(self, key: str) -> Answer | None:
        query = "SELECT text, excluded, cut_off FROM answers WHERE key = ?"
        row = self._database.execute(query, (key,)).fetchone()
        return Answer(row[0], row[1], bool(row[2])) if row else None

    def models(self) -> set[str]:
        return {model for (model,) in self._database.execute("SELECT DISTINCT model FROM replies")}

    def answered_keys(self) -> set[str]:
        return {key for (key,) in self._database.execute("SELECT key FROM answers")}

    def excluded_keys(self) -> set[str]:
        query = "SELECT key FROM answers WHERE excluded IS NOT NULL"
        return {key for (key,) in self._database.execute(query)}

    def failures(self) -> dict[str, str]:
        """By key, why it has no answer yet."""
        rows = self._database.execute("SELECT key, error, parts FROM failures")
        return {key: load_message(error, parts) for key, error, parts in rows}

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

    def has_used(self, model: str) -> bool:
        query = "SELECT 1 FROM charges WHERE model = ? AND kind != 'lost' LIMIT 1"
        return self._database.execute(query, (model,)).fetchone() is not None
