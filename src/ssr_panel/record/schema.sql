-- Each definition of the study that was run. The last one is current.
CREATE TABLE studies (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    version TEXT NOT NULL,
    design TEXT NOT NULL
);

CREATE TABLE images (
    digest TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    data BLOB NOT NULL
);

-- The answers that the current study needs. The numbers are places in its lists, from 0.
CREATE TABLE plan (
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

-- Every reply ever received. Rows are never changed or removed.
CREATE TABLE replies (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    final INTEGER NOT NULL,  -- 0 for a non-answer that is asked again
    received TEXT NOT NULL,
    concept TEXT NOT NULL,
    price TEXT,
    question TEXT NOT NULL,
    sample INTEGER NOT NULL,
    persona_id TEXT NOT NULL,
    persona TEXT NOT NULL,
    system_prompt TEXT NOT NULL,
    user_prompt TEXT NOT NULL,
    model TEXT NOT NULL,
    model_used TEXT NOT NULL,
    settings_used TEXT NOT NULL,
    raw_text TEXT NOT NULL,
    text TEXT NOT NULL,  -- without leaked reasoning
    cut_off INTEGER NOT NULL,
    excluded TEXT,  -- why it is no opinion
    method TEXT NOT NULL DEFAULT 'ssr',
    point INTEGER,  -- the place on the scale, from 0, of a reply that is a rating
    UNIQUE (key, attempt)
);
CREATE UNIQUE INDEX one_answer_to_a_key ON replies (key) WHERE final;
CREATE VIEW answers AS SELECT * FROM replies WHERE final;

-- Why a key has no answer yet.
CREATE TABLE failures (key TEXT PRIMARY KEY, error TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE raters (
    id INTEGER PRIMARY KEY,
    embedder TEXT NOT NULL,
    anchors TEXT NOT NULL,
    mapping TEXT NOT NULL,
    UNIQUE (embedder, anchors, mapping)
);

CREATE TABLE ratings (
    key TEXT NOT NULL,
    rater INTEGER NOT NULL REFERENCES raters,
    distribution TEXT NOT NULL,  -- JSON, and null where the embedder can't read the language
    similarities BLOB NOT NULL,  -- (1 + cosine) / 2, by set and point, as little-endian doubles
    PRIMARY KEY (key, rater)
);

CREATE TABLE charges (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    kind TEXT NOT NULL,  -- answer, check of a server, embedding, or lost: sent, but no usable reply came
    input_tokens INTEGER,
    output_tokens INTEGER,
    reasoning_tokens INTEGER,
    dollars REAL,
    against_cap REAL NOT NULL  -- the dollars, or where they are unknown the most they could be
);

-- What a report can't work out from the ratings alone. It holds no human respondent's data.
CREATE TABLE analyses (
    id INTEGER PRIMARY KEY,
    -- validation, themes, calibration: the survey's name, attempt: a start's cap and why it ended,
    -- server: a model's address, or prefix: what an embedder put before each text
    kind TEXT NOT NULL,
    results TEXT NOT NULL,  -- a digest of the results that it is about, or the server's model
    content TEXT NOT NULL
);
