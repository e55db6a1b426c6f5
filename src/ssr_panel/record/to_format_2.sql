CREATE TABLE new_raters (
    id INTEGER PRIMARY KEY,
    embedder TEXT NOT NULL,
    anchors TEXT NOT NULL,
    mapping TEXT NOT NULL,
    UNIQUE (embedder, anchors, mapping)
);
INSERT INTO new_raters SELECT id, embedder, anchors, 'paper' FROM raters;
DROP TABLE raters;
ALTER TABLE new_raters RENAME TO raters;

CREATE TABLE new_plan (
    model INTEGER NOT NULL,
    persona INTEGER NOT NULL,
    question INTEGER NOT NULL,
    stimulus INTEGER NOT NULL,
    sample INTEGER NOT NULL,
    method TEXT NOT NULL,
    key TEXT NOT NULL,
    source TEXT,  -- the key of the answer that a follow-up rates
    PRIMARY KEY (model, persona, question, stimulus, sample, method)
) WITHOUT ROWID;
INSERT INTO new_plan SELECT model, persona, question, stimulus, sample, 'ssr', key, NULL FROM plan;
DROP TABLE plan;
ALTER TABLE new_plan RENAME TO plan;

ALTER TABLE replies ADD COLUMN method TEXT NOT NULL DEFAULT 'ssr';
ALTER TABLE replies ADD COLUMN point INTEGER;

-- What a report can't work out from the ratings alone. It holds no human respondent's data.
CREATE TABLE analyses (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,  -- validation, themes, or attempt: a start's cap, and why it ended
    results TEXT NOT NULL,  -- a digest of the results that it is about
    content TEXT NOT NULL
);
