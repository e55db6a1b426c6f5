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
    scorer INTEGER REFERENCES scorers,  -- null for an answer that is not rated itself
    PRIMARY KEY (model, persona, question, stimulus, sample, method)
) WITHOUT ROWID;

-- What a task waits for, directly or through others. A key always has the same needs.
CREATE TABLE needs (
    key TEXT NOT NULL,
    needed TEXT NOT NULL,
    PRIMARY KEY (key, needed)
) WITHOUT ROWID;

-- Every reply ever received. Rows are never changed or removed. Outside a study, the columns from
-- concept to persona can be empty.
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
    earlier_turns TEXT,  -- JSON: the role and text of each turn between the two prompts
    UNIQUE (key, attempt)
);
CREATE UNIQUE INDEX one_answer_to_a_key ON replies (key) WHERE final;
CREATE VIEW answers AS SELECT * FROM replies WHERE final;

-- Why a key has no answer yet.
CREATE TABLE failures (
    key TEXT PRIMARY KEY,
    error TEXT NOT NULL,
    parts TEXT  -- JSON: the same with the settings that it names apart, if it names any
) WITHOUT ROWID;

-- What turns texts into distributions. The description holds all that its ratings depend on.
CREATE TABLE scorers (
    id INTEGER PRIMARY KEY,
    description TEXT NOT NULL UNIQUE,  -- JSON with sorted keys, whose "scorer" is its kind
    prefix TEXT  -- what its embedder put before each text, if that is known
);

CREATE TABLE ratings (
    key TEXT NOT NULL,
    scorer INTEGER NOT NULL REFERENCES scorers,
    distribution TEXT,  -- JSON, from the lowest point
    flag TEXT,  -- why there is no distribution
    -- Both are little-endian doubles, where the scorer gives them.
    variants BLOB,  -- the mean with each anchor set alone, from 1
    evidence BLOB,  -- what it measured: for similarity, (1 + cosine) / 2 by set and point
    PRIMARY KEY (key, scorer)
);

-- What applies a code frame. The description is JSON, and holds the frame.
CREATE TABLE coders (id INTEGER PRIMARY KEY, description TEXT NOT NULL UNIQUE);

CREATE TABLE codes (
    key TEXT NOT NULL,
    coder INTEGER NOT NULL REFERENCES coders,
    codes TEXT NOT NULL,  -- JSON: each code's name, like or objection, supporting words and fit
    PRIMARY KEY (key, coder)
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
    -- validation, coder: the one in use, themes: those of a run that has no coder, calibration:
    -- the survey's name, attempt: a start's cap and why it ended, or server: a model's address
    kind TEXT NOT NULL,
    results TEXT NOT NULL,  -- a digest of the results that it is about, or the server's model
    content TEXT NOT NULL
);
