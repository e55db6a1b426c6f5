PRAGMA application_id = 1397969488;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE charges (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    kind TEXT NOT NULL,  -- answer, embedding, or lost: sent, but no usable reply came
    input_tokens INTEGER,
    output_tokens INTEGER,
    reasoning_tokens INTEGER,
    dollars REAL,
    against_cap REAL NOT NULL  -- the dollars, or where they are unknown the most they could be
);
INSERT INTO "charges" VALUES(1,'openai:text-embedding-3-small','embedding',192,0,NULL,3.84e-06,3.84e-06);
INSERT INTO "charges" VALUES(2,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(3,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(4,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(5,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(6,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(7,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(8,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(9,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(10,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(11,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(12,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(13,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(14,'openai:text-embedding-3-small','embedding',20,0,NULL,4.0e-07,4.0e-07);
CREATE TABLE failures (key TEXT PRIMARY KEY, error TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE images (
    digest TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    data BLOB NOT NULL
);
INSERT INTO "images" VALUES('4e27e1f355325927f676ffdd5258b33f812edf7296b072e4d2a6075c0498fdf5','image/png',4,4,X'89504E470D0A1A0A0000000D4948445200000004000000040802000000269309290000001049444154789C63FCCF80004C0C44710033D101073A843EB80000000049454E44AE426082');
CREATE TABLE plan (
    model INTEGER NOT NULL,
    persona INTEGER NOT NULL,
    question INTEGER NOT NULL,
    stimulus INTEGER NOT NULL,
    sample INTEGER NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (model, persona, question, stimulus, sample)
) WITHOUT ROWID;
INSERT INTO "plan" VALUES(0,0,0,0,0,'e85cea286a90264fa560e01e38310b53');
INSERT INTO "plan" VALUES(0,0,0,0,1,'d0a985b19426dc241d28790e4151a451');
INSERT INTO "plan" VALUES(0,0,0,1,0,'0b258858e2c5db247d5a10185133a88e');
INSERT INTO "plan" VALUES(0,0,0,1,1,'f49456071bb00b3037f53a9b11884e57');
INSERT INTO "plan" VALUES(0,0,0,2,0,'aedcd4d27b35252fcc57e619f7ff6827');
INSERT INTO "plan" VALUES(0,0,0,2,1,'86cfa89ff029d56f37fb6bac53a51a17');
INSERT INTO "plan" VALUES(0,1,0,0,0,'dd7d9d9c423603a1b61ae4e1c6db9389');
INSERT INTO "plan" VALUES(0,1,0,0,1,'ed390af45b024fd47175e5df66ad8043');
INSERT INTO "plan" VALUES(0,1,0,1,0,'67d53a7ce4fc593495f3add3adc35041');
INSERT INTO "plan" VALUES(0,1,0,1,1,'f4b32f99a71bf42f953fa6d3924f1c55');
INSERT INTO "plan" VALUES(0,1,0,2,0,'42798d0fabb969354c77152e710a94c8');
INSERT INTO "plan" VALUES(0,1,0,2,1,'663c993f7b4d29bceb6c809ae1743cd1');
CREATE TABLE raters (
    id INTEGER PRIMARY KEY,
    embedder TEXT NOT NULL,
    anchors TEXT NOT NULL,
    UNIQUE (embedder, anchors)
);
INSERT INTO "raters" VALUES(1,'openai:text-embedding-3-small','[["It''s very unlikely I''d buy it.", "It''s rather unlikely I''d buy it.", "I''m not sure if I''d buy it.", "It''s rather likely I''d buy it.", "It''s very likely I''d buy it."], ["I definitely would not purchase this.", "I probably would not purchase this.", "I might or might not purchase this.", "I probably would purchase this.", "I definitely would purchase this."], ["I have no interest in buying this.", "I have little interest in buying this.", "I have some interest in buying this.", "I have considerable interest in buying this.", "I have strong interest in buying this."], ["No way I''d buy this.", "Probably wouldn''t buy this.", "Maybe I''d buy this, maybe not.", "Yeah, I''d probably buy this.", "For sure I''d buy this."], ["I wouldn''t buy this under any circumstances.", "I''d need a lot of convincing to buy this.", "I could see myself buying this in the right situation.", "I''d likely buy this if I saw it in stores.", "I''d definitely buy this as soon as it''s available."], ["I would actively avoid this product.", "I wouldn''t recommend this product.", "This product seems okay.", "I would consider recommending this product.", "I would enthusiastically recommend this product."]]');
CREATE TABLE ratings (
    key TEXT NOT NULL,
    rater INTEGER NOT NULL REFERENCES raters,
    distribution TEXT NOT NULL,
    similarities BLOB NOT NULL,  -- (1 + cosine) / 2, by set and point, as little-endian doubles
    PRIMARY KEY (key, rater)
);
INSERT INTO "ratings" VALUES('e85cea286a90264fa560e01e38310b53',1,'[0.13165554864991572, 0.26655946631225164, 0.14929012534065145, 0.3057216137215201, 0.14677324597566113]',X'020770281BE0E93F020770281BE0E93F8E19C8A2D33CE93F020770281BE0E93F020770281BE0E93FC0011CCA0678E23F810338940DF0E43FDB9E5A94CA10E23F565555555555E53FABAAAAAAAAAAE23F6406B2E8344FE23F6406B2E8344FE23F6406B2E8344FE23F6406B2E8344FE23F6406B2E8344FE23F000000000000E83F3A427CBA78C3E83F100B035C2F88E63F565555555555ED3F000000000000E83FC70C64D1699EE43F92DC0FBD5F32E63FFAC082C82EF8E13FE7030B22BBE0E73FF4CE9F9927A8E53FC0011CCA0678E23FABAAAAAAAAAAE23F1316D4E8D2EBE23FC0011CCA0678E23FC0011CCA0678E23F');
INSERT INTO "ratings" VALUES('d0a985b19426dc241d28790e4151a451',1,'[0.13165554864991572, 0.26655946631225164, 0.14929012534065145, 0.3057216137215201, 0.14677324597566113]',X'020770281BE0E93F020770281BE0E93F8E19C8A2D33CE93F020770281BE0E93F020770281BE0E93FC0011CCA0678E23F810338940DF0E43FDB9E5A94CA10E23F565555555555E53FABAAAAAAAAAAE23F6406B2E8344FE23F6406B2E8344FE23F6406B2E8344FE23F6406B2E8344FE23F6406B2E8344FE23F000000000000E83F3A427CBA78C3E83F100B035C2F88E63F565555555555ED3F000000000000E83FC70C64D1699EE43F92DC0FBD5F32E63FFAC082C82EF8E13FE7030B22BBE0E73FF4CE9F9927A8E53FC0011CCA0678E23FABAAAAAAAAAAE23F1316D4E8D2EBE23FC0011CCA0678E23FC0011CCA0678E23F');
INSERT INTO "ratings" VALUES('0b258858e2c5db247d5a10185133a88e',1,'[0.26477588027520516, 0.18529596636894094, 0.07093614608828595, 0.23267710202573752, 0.24631490524183053]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F820AA8BC28D0EE3FC2088CF22158EC3F6E7B6A512A43E83F565555555555ED3F000000000000F03F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63FB73DB5289521E43FED4288598CE8E53FED4288598CE8E53FF4CE9F9927A8E53F020770281BE0E93F000000000000E83F262CA8D1A5D7E53F020770281BE0E93F020770281BE0E93F');
INSERT INTO "ratings" VALUES('f49456071bb00b3037f53a9b11884e57',1,'[0.26477588027520516, 0.18529596636894094, 0.07093614608828595, 0.23267710202573752, 0.24631490524183053]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F820AA8BC28D0EE3FC2088CF22158EC3F6E7B6A512A43E83F565555555555ED3F000000000000F03F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63FB73DB5289521E43FED4288598CE8E53FED4288598CE8E53FF4CE9F9927A8E53F020770281BE0E93F000000000000E83F262CA8D1A5D7E53F020770281BE0E93F020770281BE0E93F');
INSERT INTO "ratings" VALUES('aedcd4d27b35252fcc57e619f7ff6827',1,'[0.26958323292246683, 0.2306698672383517, 0.0694700128660171, 0.23320678325292407, 0.19707010372024034]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F020770281BE0E93F020770281BE0E93F92DC0FBD5F32E63FACAAAAAAAAAAEA3FACAAAAAAAAAAEA3F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63F92DC0FBD5F32E63FED4288598CE8E53FED4288598CE8E53F4DDFBFBB6FC5E33F820AA8BC28D0EE3FACAAAAAAAAAAEA3F3A427CBA78C3E83FC2088CF22158EC3FC2088CF22158EC3F');
INSERT INTO "ratings" VALUES('42798d0fabb969354c77152e710a94c8',1,'[0.26958323292246683, 0.2306698672383517, 0.0694700128660171, 0.23320678325292407, 0.19707010372024034]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F020770281BE0E93F020770281BE0E93F92DC0FBD5F32E63FACAAAAAAAAAAEA3FACAAAAAAAAAAEA3F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63F92DC0FBD5F32E63FED4288598CE8E53FED4288598CE8E53F4DDFBFBB6FC5E33F820AA8BC28D0EE3FACAAAAAAAAAAEA3F3A427CBA78C3E83FC2088CF22158EC3FC2088CF22158EC3F');
INSERT INTO "ratings" VALUES('663c993f7b4d29bceb6c809ae1743cd1',1,'[0.26958323292246683, 0.2306698672383517, 0.0694700128660171, 0.23320678325292407, 0.19707010372024034]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F020770281BE0E93F020770281BE0E93F92DC0FBD5F32E63FACAAAAAAAAAAEA3FACAAAAAAAAAAEA3F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63F92DC0FBD5F32E63FED4288598CE8E53FED4288598CE8E53F4DDFBFBB6FC5E33F820AA8BC28D0EE3FACAAAAAAAAAAEA3F3A427CBA78C3E83FC2088CF22158EC3FC2088CF22158EC3F');
INSERT INTO "ratings" VALUES('86cfa89ff029d56f37fb6bac53a51a17',1,'[0.26958323292246683, 0.2306698672383517, 0.0694700128660171, 0.23320678325292407, 0.19707010372024034]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F020770281BE0E93F020770281BE0E93F92DC0FBD5F32E63FACAAAAAAAAAAEA3FACAAAAAAAAAAEA3F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63F92DC0FBD5F32E63FED4288598CE8E53FED4288598CE8E53F4DDFBFBB6FC5E33F820AA8BC28D0EE3FACAAAAAAAAAAEA3F3A427CBA78C3E83FC2088CF22158EC3FC2088CF22158EC3F');
INSERT INTO "ratings" VALUES('dd7d9d9c423603a1b61ae4e1c6db9389',1,'[0.1293044217531734, 0.16681296822178207, 0.3159567920073183, 0.1563721968953393, 0.23155362112238695]',X'4105545E1468E73F4105545E1468E73F8E19C8A2D33CE93F4105545E1468E73F4105545E1468E73F810338940DF0E43F810338940DF0E43FB73DB5289521E43F565555555555E53F565555555555E53FC70C64D1699EE43FC70C64D1699EE43FC70C64D1699EE43FC70C64D1699EE43FC70C64D1699EE43FACAAAAAAAAAAEA3F3A427CBA78C3E83F6AB9AE7A94B5E83FACAAAAAAAAAAEA3F000000000000F03F2A1316BA9EEDE63F6E7B6A512A43E83FF48105915DF0E33FE7030B22BBE0E73F9ABE7F77DF8AE73F810338940DF0E43F565555555555E53F262CA8D1A5D7E53F810338940DF0E43F810338940DF0E43F');
INSERT INTO "ratings" VALUES('ed390af45b024fd47175e5df66ad8043',1,'[0.1293044217531734, 0.16681296822178207, 0.3159567920073183, 0.1563721968953393, 0.23155362112238695]',X'4105545E1468E73F4105545E1468E73F8E19C8A2D33CE93F4105545E1468E73F4105545E1468E73F810338940DF0E43F810338940DF0E43FB73DB5289521E43F565555555555E53F565555555555E53FC70C64D1699EE43FC70C64D1699EE43FC70C64D1699EE43FC70C64D1699EE43FC70C64D1699EE43FACAAAAAAAAAAEA3F3A427CBA78C3E83F6AB9AE7A94B5E83FACAAAAAAAAAAEA3F000000000000F03F2A1316BA9EEDE63F6E7B6A512A43E83FF48105915DF0E33FE7030B22BBE0E73F9ABE7F77DF8AE73F810338940DF0E43F565555555555E53F262CA8D1A5D7E53F810338940DF0E43F810338940DF0E43F');
INSERT INTO "ratings" VALUES('67d53a7ce4fc593495f3add3adc35041',1,'[0.26477588027520516, 0.18529596636894094, 0.07093614608828595, 0.23267710202573752, 0.24631490524183053]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F820AA8BC28D0EE3FC2088CF22158EC3F6E7B6A512A43E83F565555555555ED3F000000000000F03F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63FB73DB5289521E43FED4288598CE8E53FED4288598CE8E53FF4CE9F9927A8E53F020770281BE0E93F000000000000E83F262CA8D1A5D7E53F020770281BE0E93F020770281BE0E93F');
INSERT INTO "ratings" VALUES('f4b32f99a71bf42f953fa6d3924f1c55',1,'[0.26477588027520516, 0.18529596636894094, 0.07093614608828595, 0.23267710202573752, 0.24631490524183053]',X'C0011CCA0678E23FC0011CCA0678E23F6406B2E8344FE23FC0011CCA0678E23FC0011CCA0678E23F820AA8BC28D0EE3FC2088CF22158EC3F6E7B6A512A43E83F565555555555ED3F000000000000F03F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F2A1316BA9EEDE63F565555555555E53F262CA8D1A5D7E53FB55C573DCA5AE43F565555555555E53F565555555555E53F2A1316BA9EEDE63FB73DB5289521E43FED4288598CE8E53FED4288598CE8E53FF4CE9F9927A8E53F020770281BE0E93F000000000000E83F262CA8D1A5D7E53F020770281BE0E93F020770281BE0E93F');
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
    UNIQUE (key, attempt)
);
INSERT INTO "replies" VALUES(1,'e85cea286a90264fa560e01e38310b53',1,1,'2027-01-02T16:59:15+00:00','Good','$1','purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $1.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','Yeah, I''d probably buy it.','Yeah, I''d probably buy it.',0,NULL);
INSERT INTO "replies" VALUES(2,'d0a985b19426dc241d28790e4151a451',1,1,'2027-01-02T16:59:15+00:00','Good','$1','purchase_intent',2,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $1.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','Yeah, I''d probably buy it.','Yeah, I''d probably buy it.',0,NULL);
INSERT INTO "replies" VALUES(3,'0b258858e2c5db247d5a10185133a88e',1,1,'2027-01-02T16:59:15+00:00','Good','$2','purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $2.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this.','I definitely would purchase this.',0,NULL);
INSERT INTO "replies" VALUES(4,'f49456071bb00b3037f53a9b11884e57',1,1,'2027-01-02T16:59:15+00:00','Good','$2','purchase_intent',2,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $2.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this.','I definitely would purchase this.',0,NULL);
INSERT INTO "replies" VALUES(5,'aedcd4d27b35252fcc57e619f7ff6827',1,1,'2027-01-02T16:59:15+00:00','Bad',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A bad thing.
<image 4e27e1f355325927>]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I would avoid this product.','I would avoid this product.',0,NULL);
INSERT INTO "replies" VALUES(6,'42798d0fabb969354c77152e710a94c8',1,1,'2027-01-02T16:59:15+00:00','Bad',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A bad thing.
<image 4e27e1f355325927>]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I would avoid this product.','I would avoid this product.',0,NULL);
INSERT INTO "replies" VALUES(7,'663c993f7b4d29bceb6c809ae1743cd1',1,1,'2027-01-02T16:59:15+00:00','Bad',NULL,'purchase_intent',2,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A bad thing.
<image 4e27e1f355325927>]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I would avoid this product.','I would avoid this product.',0,NULL);
INSERT INTO "replies" VALUES(8,'86cfa89ff029d56f37fb6bac53a51a17',1,1,'2027-01-02T16:59:15+00:00','Bad',NULL,'purchase_intent',2,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A bad thing.
<image 4e27e1f355325927>]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I would avoid this product.','I would avoid this product.',0,NULL);
INSERT INTO "replies" VALUES(9,'dd7d9d9c423603a1b61ae4e1c6db9389',1,1,'2027-01-02T16:59:15+00:00','Good','$1','purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $1.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','For sure I''d buy this.','For sure I''d buy this.',0,NULL);
INSERT INTO "replies" VALUES(10,'ed390af45b024fd47175e5df66ad8043',1,1,'2027-01-02T16:59:15+00:00','Good','$1','purchase_intent',2,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $1.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','For sure I''d buy this.','For sure I''d buy this.',0,NULL);
INSERT INTO "replies" VALUES(11,'67d53a7ce4fc593495f3add3adc35041',1,1,'2027-01-02T16:59:15+00:00','Good','$2','purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $2.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this.','I definitely would purchase this.',0,NULL);
INSERT INTO "replies" VALUES(12,'f4b32f99a71bf42f953fa6d3924f1c55',1,1,'2027-01-02T16:59:15+00:00','Good','$2','purchase_intent',2,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k. This describes you: cooks.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','In a shop.

[Product concept: A good thing for $2.]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this.','I definitely would purchase this.',0,NULL);
CREATE TABLE studies (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    version TEXT NOT NULL,
    design TEXT NOT NULL
);
INSERT INTO "studies" VALUES(1,'2027-01-02T16:59:15+00:00','0.1.0','{"title": "Concept test", "context_text": "In a shop.", "context_image": null, "stimuli": [{"concept": "Good", "price": "$1", "text": "A good thing for $1.", "image": null, "from_pdf_text": false}, {"concept": "Good", "price": "$2", "text": "A good thing for $2.", "image": null, "from_pdf_text": false}, {"concept": "Bad", "price": null, "text": "A bad thing.", "image": {"image_digest": "4e27e1f355325927f676ffdd5258b33f812edf7296b072e4d2a6075c0498fdf5"}, "from_pdf_text": false}], "benchmark": "Bad", "items": [{"name": "purchase_intent", "text": "How likely would you be to purchase this product?", "topic": "purchase intent", "labels": ["Definitely not", "Probably not", "Might or might not", "Probably would", "Definitely would"], "anchors": [["It''s very unlikely I''d buy it.", "It''s rather unlikely I''d buy it.", "I''m not sure if I''d buy it.", "It''s rather likely I''d buy it.", "It''s very likely I''d buy it."], ["I definitely would not purchase this.", "I probably would not purchase this.", "I might or might not purchase this.", "I probably would purchase this.", "I definitely would purchase this."], ["I have no interest in buying this.", "I have little interest in buying this.", "I have some interest in buying this.", "I have considerable interest in buying this.", "I have strong interest in buying this."], ["No way I''d buy this.", "Probably wouldn''t buy this.", "Maybe I''d buy this, maybe not.", "Yeah, I''d probably buy this.", "For sure I''d buy this."], ["I wouldn''t buy this under any circumstances.", "I''d need a lot of convincing to buy this.", "I could see myself buying this in the right situation.", "I''d likely buy this if I saw it in stores.", "I''d definitely buy this as soon as it''s available."], ["I would actively avoid this product.", "I wouldn''t recommend this product.", "This product seems okay.", "I would consider recommending this product.", "I would enthusiastically recommend this product."]]}], "sample": {"personas": [{"number": 1, "id": "ea5891c7f6-1", "attributes": {"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}, "weight": 1.0}, {"number": 2, "id": "71467cfa42-1", "attributes": {"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}, "weight": 1.0}], "source": "drawn from US adults", "audience": "cooks"}, "seed": 1, "template": {"system": "You are participating in a consumer research survey. {persona}\n\nYou will be shown a product concept and asked about your {topic}. Respond naturally and briefly as this person would.", "user": "[Product concept: {concept}]\n\n{question}\n\nReply briefly to any questions posed to you."}, "models": [{"name": "openai:gpt-6-luna", "settings": {}, "price": null}], "embedder": "openai:text-embedding-3-small", "samples": 2, "temperature": 0.5, "top_p": 0.9, "max_tokens": 200}');
CREATE UNIQUE INDEX one_answer_to_a_key ON replies (key) WHERE final;
CREATE VIEW answers AS SELECT * FROM replies WHERE final;
COMMIT;
