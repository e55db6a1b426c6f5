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
