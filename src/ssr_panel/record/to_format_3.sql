-- The functions that this calls are in migrations.py.
ALTER TABLE replies ADD COLUMN earlier_turns TEXT;
ALTER TABLE failures ADD COLUMN parts TEXT;
UPDATE failures SET parts = parts_of_message(error);
UPDATE analyses SET content = attempt_of_format_3(content) WHERE kind = 'attempt';
UPDATE studies SET design = design_of_format_3(design);

ALTER TABLE ratings RENAME TO old_ratings;
-- What a task waits for, directly or through others. A key always has the same needs.
CREATE TABLE needs (
    key TEXT NOT NULL,
    needed TEXT NOT NULL,
    PRIMARY KEY (key, needed)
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
    codes TEXT NOT NULL,  -- JSON: each code's name, like or objection, and its supporting words
    PRIMARY KEY (key, coder)
);

INSERT INTO scorers SELECT id, similarity_scorer(embedder, anchors, mapping), NULL FROM raters;
INSERT INTO ratings
SELECT key, rater, distribution, NULL,
    means_by_set(similarities, json_array_length(anchors)), similarities
FROM old_ratings JOIN raters ON raters.id = rater WHERE distribution != 'null';
INSERT INTO ratings
SELECT key, rater, NULL, 'not English: set `language`', NULL, NULL
FROM old_ratings WHERE distribution = 'null';
DROP TABLE old_ratings;
DROP TABLE raters;

-- The scorer of each question and method of the current study.
CREATE TEMP TABLE scored AS
SELECT item.key AS question, method.value AS method,
    json_array_length(item.value, '$.labels') AS points,
    CASE WHEN method.value = 'ssr' THEN similarity_scorer(
        json_extract(design, '$.embedder'),
        json_extract(item.value, '$.anchors'),
        json_extract(design, '$.mapping')
    ) ELSE number_scorer(item.value) END AS description
FROM (SELECT design FROM studies ORDER BY id DESC LIMIT 1),
    json_each(design, '$.items') AS item, json_each(design, '$.methods') AS method;
INSERT OR IGNORE INTO scorers (description) SELECT description FROM scored;

INSERT OR IGNORE INTO needs SELECT key, source FROM plan WHERE source IS NOT NULL;
ALTER TABLE plan ADD COLUMN scorer INTEGER REFERENCES scorers;
ALTER TABLE plan DROP COLUMN source;
UPDATE plan SET scorer = scorers.id FROM scored JOIN scorers USING (description)
WHERE scored.question = plan.question AND scored.method = plan.method;

-- A reply that is a number becomes a rating like any other.
INSERT OR IGNORE INTO ratings
SELECT key, scorer, all_on_one_point(point, points), NULL, NULL, NULL
FROM plan JOIN answers USING (key)
JOIN scored ON scored.question = plan.question AND scored.method = plan.method
WHERE point IS NOT NULL;
DROP TABLE scored;
