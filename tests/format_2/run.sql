PRAGMA application_id = 1397969488;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE analyses (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,  -- validation, themes, or attempt: a start's cap, and why it ended
    results TEXT NOT NULL,  -- a digest of the results that it is about
    content TEXT NOT NULL
);
INSERT INTO "analyses" VALUES(1,'attempt','','[10.0, null]');
INSERT INTO "analyses" VALUES(2,'themes','047f9731cb0db08ecbb8c28747b21317d0a5a1be769e5fb89f5111dc881b7730','[{"group":"Level 0","base":3,"themes":[{"name":"Too expensive","kind":"objection","is_quoted":false,"share":1.0,"link":null,"quotes":[{"text":"I probably would not purchase this. It is too expensive.","clause":"It is too expensive"},{"text":"I definitely would not purchase this. It is too expensive.","clause":"It is too expensive"}]}]},{"group":"Level 2","base":3,"themes":[{"name":"Too expensive","kind":"objection","is_quoted":false,"share":1.0,"link":null,"quotes":[{"text":"I might or might not purchase this. It is too expensive.","clause":"It is too expensive"},{"text":"I probably would not purchase this. It is too expensive.","clause":"It is too expensive"}]}]},{"group":"Level 4","base":3,"themes":[{"name":"Too expensive","kind":"objection","is_quoted":false,"share":1.0,"link":null,"quotes":[{"text":"I probably would purchase this. It is too expensive.","clause":"It is too expensive"},{"text":"I might or might not purchase this. It is too expensive.","clause":"It is too expensive"}]}]},{"group":"Level 6","base":3,"themes":[{"name":"Too expensive","kind":"objection","is_quoted":false,"share":1.0,"link":null,"quotes":[{"text":"I probably would purchase this. It is too expensive.","clause":"It is too expensive"},{"text":"I definitely would purchase this. It is too expensive.","clause":"It is too expensive"}]}]},{"group":"Level 8","base":3,"themes":[{"name":"Too expensive","kind":"objection","is_quoted":false,"share":1.0,"link":null,"quotes":[{"text":"I definitely would purchase this. It is too expensive.","clause":"It is too expensive"}]}]}]');
INSERT INTO "analyses" VALUES(3,'attempt','','[10.0, null]');
INSERT INTO "analyses" VALUES(4,'attempt','','[10.0, null]');
INSERT INTO "analyses" VALUES(5,'attempt','','[10.0, null]');
INSERT INTO "analyses" VALUES(6,'validation','047f9731cb0db08ecbb8c28747b21317d0a5a1be769e5fb89f5111dc881b7730','{"survey":"human.csv","results":[{"question":"purchase_intent","model":"openai:gpt-6-luna","method":"ssr","calibrated":false,"name":"SSR","measure":"mean","ks_similarity":0.7238671257431264,"ks_constant":0.6945833333333333,"correlation":0.6701042807268405,"reliability":0.9823794739023003,"attainment":0.6777731196193608,"error":0.5920949305185157,"error_constant":0.7708333333333333,"bias":-0.017922680697866157,"pairs_told_apart":9,"pairs_in_order":6,"intervals":{"error":[0.3188799859724857,0.8665090934938735],"bias":[-0.5707489946146581,0.6111044906639962],"ks_similarity":[0.6368872415851864,0.8107902684547068],"error_constant":[0.3809375000000002,1.1520833333333331],"ks_constant":[0.5816666666666667,0.8058333333333334],"correlation":[-0.9999999999998134,0.9999999999999751],"reliability":[0.9511724224516314,1.0],"attainment":[-0.9999999999998603,1.005239609095344]},"effects":[],"reason":null,"concepts":[{"concept":"Level 0","human":1.9833333333333334,"synthetic":2.947913675054785,"base":120.0,"human_distribution":[0.30833333333333335,0.43333333333333335,0.23333333333333334,0.016666666666666666,0.008333333333333333],"synthetic_distribution":[0.18080812096258725,0.16382562872152648,0.3193364040486551,0.19870414683297613,0.13732569943425496]},{"concept":"Level 2","human":2.4250000000000003,"synthetic":2.895850282830173,"base":120.0,"human_distribution":[0.18333333333333332,0.4,0.24166666666666667,0.15833333333333333,0.016666666666666666],"synthetic_distribution":[0.1600974281754224,0.18764630828465778,0.34261541467628903,0.21559025026158626,0.09405059860204452]},{"concept":"Level 4","human":3.0833333333333335,"synthetic":2.8869902503247147,"base":120.0,"human_distribution":[0.041666666666666664,0.225,0.375,0.325,0.03333333333333333],"synthetic_distribution":[0.16525510045661004,0.1831653991372967,0.3566721075746804,0.18914893528759436,0.10575845754381852]},{"concept":"Level 6","human":3.316666666666667,"synthetic":3.007597811992121,"base":120.0,"human_distribution":[0.05,0.16666666666666666,0.3416666666666667,0.3,0.14166666666666666],"synthetic_distribution":[0.23189201595413536,0.21265985688024303,0.06768893964482998,0.2914766742609483,0.19628251325984328]},{"concept":"Level 8","human":4.066666666666666,"synthetic":3.047034576308876,"base":120.0,"human_distribution":[0.008333333333333333,0.03333333333333333,0.23333333333333334,0.3333333333333333,0.39166666666666666],"synthetic_distribution":[0.2529389177686326,0.18529596636894094,0.06341501547799634,0.25849182255377795,0.23985827783065217]}]},{"question":"purchase_intent","model":"openai:gpt-6-luna","method":"ssr","calibrated":true,"name":"SSR, calibrated","measure":"mean","ks_similarity":null,"ks_constant":null,"correlation":null,"reliability":null,"attainment":null,"error":null,"error_constant":null,"bias":null,"pairs_told_apart":null,"pairs_in_order":null,"intervals":{},"effects":[],"reason":"The calibration was fitted on all of these concepts.","concepts":[]},{"question":"purchase_intent","model":"openai:gpt-6-luna","method":"flr","calibrated":false,"name":"FLR","measure":"mean","ks_similarity":0.43,"ks_constant":0.6945833333333333,"correlation":null,"reliability":null,"attainment":null,"error":0.6116666666666666,"error_constant":0.7708333333333333,"bias":0.02499999999999991,"pairs_told_apart":9,"pairs_in_order":0,"intervals":{"error":[0.2798750000000001,0.9166666666666664],"bias":[-0.5700000000000001,0.6616666666666665],"ks_similarity":[0.32158333333333333,0.5633333333333332],"error_constant":[0.3809375000000002,1.1520833333333331],"ks_constant":[0.5816666666666667,0.8058333333333334]},"effects":[],"reason":"All concepts have the same result, so there is no correlation.","concepts":[{"concept":"Level 0","human":1.9833333333333334,"synthetic":3.0,"base":120.0,"human_distribution":[0.30833333333333335,0.43333333333333335,0.23333333333333334,0.016666666666666666,0.008333333333333333],"synthetic_distribution":[0.0,0.0,1.0,0.0,0.0]},{"concept":"Level 2","human":2.4250000000000003,"synthetic":3.0,"base":120.0,"human_distribution":[0.18333333333333332,0.4,0.24166666666666667,0.15833333333333333,0.016666666666666666],"synthetic_distribution":[0.0,0.0,1.0,0.0,0.0]},{"concept":"Level 4","human":3.0833333333333335,"synthetic":3.0,"base":120.0,"human_distribution":[0.041666666666666664,0.225,0.375,0.325,0.03333333333333333],"synthetic_distribution":[0.0,0.0,1.0,0.0,0.0]},{"concept":"Level 6","human":3.316666666666667,"synthetic":3.0,"base":120.0,"human_distribution":[0.05,0.16666666666666666,0.3416666666666667,0.3,0.14166666666666666],"synthetic_distribution":[0.0,0.0,1.0,0.0,0.0]},{"concept":"Level 8","human":4.066666666666666,"synthetic":3.0,"base":120.0,"human_distribution":[0.008333333333333333,0.03333333333333333,0.23333333333333334,0.3333333333333333,0.39166666666666666],"synthetic_distribution":[0.0,0.0,1.0,0.0,0.0]}]},{"question":"purchase_intent","model":"openai:gpt-6-luna","method":"flr","calibrated":true,"name":"FLR, calibrated","measure":"mean","ks_similarity":null,"ks_constant":null,"correlation":null,"reliability":null,"attainment":null,"error":null,"error_constant":null,"bias":null,"pairs_told_apart":null,"pairs_in_order":null,"intervals":{},"effects":[],"reason":"The calibration was fitted on all of these concepts.","concepts":[]},{"question":"purchase_intent","model":"openai:gpt-6-luna","method":"dlr","calibrated":false,"name":"DLR","measure":"mean","ks_similarity":0.605,"ks_constant":0.6945833333333333,"correlation":0.982756411640357,"reliability":0.9823794739023003,"attainment":0.9959363373741398,"error":0.5883333333333333,"error_constant":0.7708333333333333,"bias":0.2916666666666664,"pairs_told_apart":9,"pairs_in_order":9,"intervals":{"error":[0.2666666666666667,0.8933333333333333],"bias":[-0.24666666666666703,0.8133333333333332],"ks_similarity":[0.4616666666666666,0.7466666666666667],"error_constant":[0.3809375000000002,1.1520833333333331],"ks_constant":[0.5816666666666667,0.8058333333333334],"correlation":[0.9351904447489539,1.0],"reliability":[0.9511724224516314,1.0],"attainment":[0.9548558230801504,1.0167218820241986]},"effects":[],"reason":null,"concepts":[{"concept":"Level 0","human":1.9833333333333334,"synthetic":1.3333333333333333,"base":120.0,"human_distribution":[0.30833333333333335,0.43333333333333335,0.23333333333333334,0.016666666666666666,0.008333333333333333],"synthetic_distribution":[0.6666666666666666,0.3333333333333333,0.0,0.0,0.0]},{"concept":"Level 2","human":2.4250000000000003,"synthetic":2.333333333333333,"base":120.0,"human_distribution":[0.18333333333333332,0.4,0.24166666666666667,0.15833333333333333,0.016666666666666666],"synthetic_distribution":[0.0,0.6666666666666666,0.3333333333333333,0.0,0.0]},{"concept":"Level 4","human":3.0833333333333335,"synthetic":3.333333333333333,"base":120.0,"human_distribution":[0.041666666666666664,0.225,0.375,0.325,0.03333333333333333],"synthetic_distribution":[0.0,0.0,0.6666666666666666,0.3333333333333333,0.0]},{"concept":"Level 6","human":3.316666666666667,"synthetic":4.333333333333333,"base":120.0,"human_distribution":[0.05,0.16666666666666666,0.3416666666666667,0.3,0.14166666666666666],"synthetic_distribution":[0.0,0.0,0.0,0.6666666666666666,0.3333333333333333]},{"concept":"Level 8","human":4.066666666666666,"synthetic":5.0,"base":120.0,"human_distribution":[0.008333333333333333,0.03333333333333333,0.23333333333333334,0.3333333333333333,0.39166666666666666],"synthetic_distribution":[0.0,0.0,0.0,0.0,1.0]}]},{"question":"purchase_intent","model":"openai:gpt-6-luna","method":"dlr","calibrated":true,"name":"DLR, calibrated","measure":"mean","ks_similarity":null,"ks_constant":null,"correlation":null,"reliability":null,"attainment":null,"error":null,"error_constant":null,"bias":null,"pairs_told_apart":null,"pairs_in_order":null,"intervals":{},"effects":[],"reason":"The calibration was fitted on all of these concepts.","concepts":[]}],"notes":["Calibrated results are scored only on concepts that they were not fitted on."]}');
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
INSERT INTO "charges" VALUES(14,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(15,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(16,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(17,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(18,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(19,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(20,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(21,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(22,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(23,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(24,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(25,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(26,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(27,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(28,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(29,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(30,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(31,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(32,'openai:text-embedding-3-small','embedding',49,0,NULL,9.8e-07,9.8e-07);
INSERT INTO "charges" VALUES(33,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(34,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(35,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(36,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(37,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(38,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(39,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(40,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(41,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(42,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(43,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(44,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(45,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(46,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
INSERT INTO "charges" VALUES(47,'openai:gpt-6-luna','answer',100,20,0,2.0e-05,2.0e-05);
CREATE TABLE failures (key TEXT PRIMARY KEY, error TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE images (
    digest TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    data BLOB NOT NULL
);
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
INSERT INTO "plan" VALUES(0,0,0,0,0,'dlr','19062361dcb4651637cf9037e32bc157',NULL);
INSERT INTO "plan" VALUES(0,0,0,0,0,'flr','8d2f2b447ae2d0ac48e249224eed9755','0f4711ebc8c6296441d91ed830ff6afc');
INSERT INTO "plan" VALUES(0,0,0,0,0,'ssr','0f4711ebc8c6296441d91ed830ff6afc',NULL);
INSERT INTO "plan" VALUES(0,0,0,1,0,'dlr','de3344ad65301e24b8dddc2fbb43d455',NULL);
INSERT INTO "plan" VALUES(0,0,0,1,0,'flr','333ccd5df26e68b41ec8052982895319','7d7e8e1ef8ec81386bf4da7f4c699449');
INSERT INTO "plan" VALUES(0,0,0,1,0,'ssr','7d7e8e1ef8ec81386bf4da7f4c699449',NULL);
INSERT INTO "plan" VALUES(0,0,0,2,0,'dlr','982e47dc11916a757bf3c3a7ed7f4e27',NULL);
INSERT INTO "plan" VALUES(0,0,0,2,0,'flr','e78f63ae39b604a4844d6bfe6a1d6459','2f18dd759fb67ccaba12e05143deae00');
INSERT INTO "plan" VALUES(0,0,0,2,0,'ssr','2f18dd759fb67ccaba12e05143deae00',NULL);
INSERT INTO "plan" VALUES(0,0,0,3,0,'dlr','5d98b4e44022f0eae5630ea7518b138b',NULL);
INSERT INTO "plan" VALUES(0,0,0,3,0,'flr','56b3842f22558453828109dfeb345730','781f8e240623a34bec7bc4753eb1baf9');
INSERT INTO "plan" VALUES(0,0,0,3,0,'ssr','781f8e240623a34bec7bc4753eb1baf9',NULL);
INSERT INTO "plan" VALUES(0,0,0,4,0,'dlr','20d2a3d9282d207d32b2807522825f44',NULL);
INSERT INTO "plan" VALUES(0,0,0,4,0,'flr','6abd7d09fd7cffd0d2492718301a2051','d0ec166e0646d8b97430cd394e0669f5');
INSERT INTO "plan" VALUES(0,0,0,4,0,'ssr','d0ec166e0646d8b97430cd394e0669f5',NULL);
INSERT INTO "plan" VALUES(0,1,0,0,0,'dlr','af98d314a3df728168d8b3cc87f9d8ad',NULL);
INSERT INTO "plan" VALUES(0,1,0,0,0,'flr','558e906bead1f1e20fcd1943ebab79fc','1712dd5b01579b4ba789aeaea0f75adc');
INSERT INTO "plan" VALUES(0,1,0,0,0,'ssr','1712dd5b01579b4ba789aeaea0f75adc',NULL);
INSERT INTO "plan" VALUES(0,1,0,1,0,'dlr','658fb4c1c715bd4fb3eba505935066fd',NULL);
INSERT INTO "plan" VALUES(0,1,0,1,0,'flr','9aef85b0b354290f34acdd7de224aa35','0bfe42d205de9767178a2f6b30d742f6');
INSERT INTO "plan" VALUES(0,1,0,1,0,'ssr','0bfe42d205de9767178a2f6b30d742f6',NULL);
INSERT INTO "plan" VALUES(0,1,0,2,0,'dlr','b8f17a8b99e22a0285060b87132a35a2',NULL);
INSERT INTO "plan" VALUES(0,1,0,2,0,'flr','c7bbd9abcdd108c92a2dfee38e2b6568','782dbb8d33d5fabc6e0c164128fa372d');
INSERT INTO "plan" VALUES(0,1,0,2,0,'ssr','782dbb8d33d5fabc6e0c164128fa372d',NULL);
INSERT INTO "plan" VALUES(0,1,0,3,0,'dlr','f6fe59053d225097e809d9f8047475a7',NULL);
INSERT INTO "plan" VALUES(0,1,0,3,0,'flr','f85aeaddb5fcfa194ea414b3f68ea9a0','d6504c30e67fe3434b98bdd99bbec5fe');
INSERT INTO "plan" VALUES(0,1,0,3,0,'ssr','d6504c30e67fe3434b98bdd99bbec5fe',NULL);
INSERT INTO "plan" VALUES(0,1,0,4,0,'dlr','841695f76d86702e3efe775617d0ee72',NULL);
INSERT INTO "plan" VALUES(0,1,0,4,0,'flr','54b704172f73d907e9470a4f4008f3ce','c06a3a24938ed91d8f96450d5828b088');
INSERT INTO "plan" VALUES(0,1,0,4,0,'ssr','c06a3a24938ed91d8f96450d5828b088',NULL);
INSERT INTO "plan" VALUES(0,2,0,0,0,'dlr','994db4c8543795e503645c06060a2477',NULL);
INSERT INTO "plan" VALUES(0,2,0,0,0,'flr','269afb6ba7eef6fb9b706ee9d490c4be','e49225643a1df23bb5e54b13b56258c0');
INSERT INTO "plan" VALUES(0,2,0,0,0,'ssr','e49225643a1df23bb5e54b13b56258c0',NULL);
INSERT INTO "plan" VALUES(0,2,0,1,0,'dlr','bad895046c1a4e8966125b4aeeadefc6',NULL);
INSERT INTO "plan" VALUES(0,2,0,1,0,'flr','8e9a5d171caeb826789ae4c63b303d85','22096d0f5ab89206bae78bcaf9aa098f');
INSERT INTO "plan" VALUES(0,2,0,1,0,'ssr','22096d0f5ab89206bae78bcaf9aa098f',NULL);
INSERT INTO "plan" VALUES(0,2,0,2,0,'dlr','e460329fc1059f521dd82323c6863171',NULL);
INSERT INTO "plan" VALUES(0,2,0,2,0,'flr','b154900dd07ca7ac086e73d64bedefaa','161f5e13098e2007679a20bc113b7a89');
INSERT INTO "plan" VALUES(0,2,0,2,0,'ssr','161f5e13098e2007679a20bc113b7a89',NULL);
INSERT INTO "plan" VALUES(0,2,0,3,0,'dlr','11a0d87182aaa30001027ad254c036c7',NULL);
INSERT INTO "plan" VALUES(0,2,0,3,0,'flr','cc0cda97288ab64b6635d89b872a116a','b5910e1df60486d7203e06dd52612d55');
INSERT INTO "plan" VALUES(0,2,0,3,0,'ssr','b5910e1df60486d7203e06dd52612d55',NULL);
INSERT INTO "plan" VALUES(0,2,0,4,0,'dlr','a1475df78d384be241e1292a2533bbb8',NULL);
INSERT INTO "plan" VALUES(0,2,0,4,0,'flr','8fdeedb3449a3fd47005b5248d6ba64a','a5ee8b0090281f06a22cdaf7de97c614');
INSERT INTO "plan" VALUES(0,2,0,4,0,'ssr','a5ee8b0090281f06a22cdaf7de97c614',NULL);
CREATE TABLE raters (
    id INTEGER PRIMARY KEY,
    embedder TEXT NOT NULL,
    anchors TEXT NOT NULL,
    mapping TEXT NOT NULL,
    UNIQUE (embedder, anchors, mapping)
);
INSERT INTO "raters" VALUES(1,'openai:text-embedding-3-small','[["It''s very unlikely I''d buy it.", "It''s rather unlikely I''d buy it.", "I''m not sure if I''d buy it.", "It''s rather likely I''d buy it.", "It''s very likely I''d buy it."], ["I definitely would not purchase this.", "I probably would not purchase this.", "I might or might not purchase this.", "I probably would purchase this.", "I definitely would purchase this."], ["I have no interest in buying this.", "I have little interest in buying this.", "I have some interest in buying this.", "I have considerable interest in buying this.", "I have strong interest in buying this."], ["No way I''d buy this.", "Probably wouldn''t buy this.", "Maybe I''d buy this, maybe not.", "Yeah, I''d probably buy this.", "For sure I''d buy this."], ["I wouldn''t buy this under any circumstances.", "I''d need a lot of convincing to buy this.", "I could see myself buying this in the right situation.", "I''d likely buy this if I saw it in stores.", "I''d definitely buy this as soon as it''s available."], ["I would actively avoid this product.", "I wouldn''t recommend this product.", "This product seems okay.", "I would consider recommending this product.", "I would enthusiastically recommend this product."]]','paper');
CREATE TABLE ratings (
    key TEXT NOT NULL,
    rater INTEGER NOT NULL REFERENCES raters,
    distribution TEXT NOT NULL,  -- JSON, and null where the embedder can't read the language
    similarities BLOB NOT NULL,  -- (1 + cosine) / 2, by set and point, as little-endian doubles
    PRIMARY KEY (key, rater)
);
INSERT INTO "ratings" VALUES('0f4711ebc8c6296441d91ed830ff6afc',1,'[0.185438702352682, 0.1453980112782959, 0.34706684769024015, 0.16879824577180572, 0.15329819290697616]',X'B1AD9DA690A5E33FB1AD9DA690A5E33FFF8B45BBE71DE53FB1AD9DA690A5E33FB1AD9DA690A5E33FEBDF27477AC3EC3F1209D9F3B1F0EA3F872776FEB0A0E73FE0C48DEAE9D8E93FDA8510B318D1EB3FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FF48105915DF0E33F379501EB9B50E43F0A5A458FFDD2E43FF48105915DF0E33FF48105915DF0E33FFF8B45BBE71DE53FD00FFC98130DE33F5D74D145175DE43FD245175D74D1E53FB80E6F7A882DE43F625B3B4D214BE73FED4288598CE8E53F379501EB9B50E43F625B3B4D214BE73F625B3B4D214BE73F');
INSERT INTO "ratings" VALUES('7d7e8e1ef8ec81386bf4da7f4c699449',1,'[0.17154695818239776, 0.20068086360798765, 0.26387551676548493, 0.258515948955317, 0.1053807124888126]',X'B1AD9DA690A5E33FB1AD9DA690A5E33FFF8B45BBE71DE53FB1AD9DA690A5E33FB1AD9DA690A5E33F1209D9F3B1F0EA3FEBDF27477AC3EC3F872776FEB0A0E73FDA8510B318D1EB3FE0C48DEAE9D8E93FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FF48105915DF0E33FD25F82E0E978E63F0A5A458FFDD2E43FED4288598CE8E53FF48105915DF0E33FFF8B45BBE71DE53FD00FFC98130DE33F5D74D145175DE43FD245175D74D1E53F7AB4F4A605C9E23F625B3B4D214BE73FED4288598CE8E53F379501EB9B50E43F625B3B4D214BE73F625B3B4D214BE73F');
INSERT INTO "ratings" VALUES('d0ec166e0646d8b97430cd394e0669f5',1,'[0.2529389177686326, 0.18529596636894094, 0.06341501547799634, 0.25849182255377795, 0.23985827783065217]',X'DAAB5A9B21D3E33FDAAB5A9B21D3E33FBBFDB7B8E493E33FDAAB5A9B21D3E33FDAAB5A9B21D3E33F8E0310D26479EB3FA2AD6204D48FE93F666666666666E63F481AC5E5F453EA3F24B91F7ABF64EC3F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53FB73DB5289521E43FC2D87F148686E43F2D0C0C3B835FE33FB73DB5289521E43FB73DB5289521E43F98FC1315D75DE53F333333333333E33FB7177A659D93E43F9F1FF831271AE63F1D213E5DBC61E43FB457B53643A6E73F92DC0FBD5F32E63FC2D87F148686E43FB457B53643A6E73FB457B53643A6E73F');
INSERT INTO "ratings" VALUES('2f18dd759fb67ccaba12e05143deae00',1,'[0.13719836816147168, 0.16157719763799802, 0.5000952104978972, 0.1297388528741248, 0.07139037082850837]',X'8B08C957843BE33F8B08C957843BE33F7B7E3F5B1B89E43F8B08C957843BE33F8B08C957843BE33F5C9576DBCA14E83F5C9576DBCA14E83FD125C277C085ED3F0EE7BE15A4FBE63F0EE7BE15A4FBE63F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F8773DF0AD27DE33FDAAB5A9B21D3E33F0A0958B9B346E43F8773DF0AD27DE33F8773DF0AD27DE33F7B7E3F5B1B89E43FC33A8DB159B4E23FE4DEEBA54228E53FE4DEEBA54228E53FC0011CCA0678E23FD08CAD8346D9E43F4B2D4F10BB3CE53FDAAB5A9B21D3E33FD08CAD8346D9E43FD08CAD8346D9E43F');
INSERT INTO "ratings" VALUES('782dbb8d33d5fabc6e0c164128fa372d',1,'[0.13719836816147168, 0.16157719763799802, 0.5000952104978972, 0.1297388528741248, 0.07139037082850837]',X'8B08C957843BE33F8B08C957843BE33F7B7E3F5B1B89E43F8B08C957843BE33F8B08C957843BE33F5C9576DBCA14E83F5C9576DBCA14E83FD125C277C085ED3F0EE7BE15A4FBE63F0EE7BE15A4FBE63F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F8773DF0AD27DE33FDAAB5A9B21D3E33F0A0958B9B346E43F8773DF0AD27DE33F8773DF0AD27DE33F7B7E3F5B1B89E43FC33A8DB159B4E23FE4DEEBA54228E53FE4DEEBA54228E53FC0011CCA0678E23FD08CAD8346D9E43F4B2D4F10BB3CE53FDAAB5A9B21D3E33FD08CAD8346D9E43FD08CAD8346D9E43F');
INSERT INTO "ratings" VALUES('781f8e240623a34bec7bc4753eb1baf9',1,'[0.22136856504688676, 0.22634180213589408, 0.06982590172824682, 0.3079691001145335, 0.17449463097443885]',X'DAAB5A9B21D3E33FDAAB5A9B21D3E33FBBFDB7B8E493E33FDAAB5A9B21D3E33FDAAB5A9B21D3E33FA2AD6204D48FE93F8E0310D26479EB3F666666666666E63F24B91F7ABF64EC3F481AC5E5F453EA3F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53FB73DB5289521E43F24C5BF1EC9C9E63F2D0C0C3B835FE33F92DC0FBD5F32E63FB73DB5289521E43F98FC1315D75DE53F333333333333E33FB7177A659D93E43F9F1FF831271AE63F1316D4E8D2EBE23FB457B53643A6E73F92DC0FBD5F32E63FC2D87F148686E43FB457B53643A6E73FB457B53643A6E73F');
INSERT INTO "ratings" VALUES('1712dd5b01579b4ba789aeaea0f75adc',1,'[0.185438702352682, 0.1453980112782959, 0.34706684769024015, 0.16879824577180572, 0.15329819290697616]',X'B1AD9DA690A5E33FB1AD9DA690A5E33FFF8B45BBE71DE53FB1AD9DA690A5E33FB1AD9DA690A5E33FEBDF27477AC3EC3F1209D9F3B1F0EA3F872776FEB0A0E73FE0C48DEAE9D8E93FDA8510B318D1EB3FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FF48105915DF0E33F379501EB9B50E43F0A5A458FFDD2E43FF48105915DF0E33FF48105915DF0E33FFF8B45BBE71DE53FD00FFC98130DE33F5D74D145175DE43FD245175D74D1E53FB80E6F7A882DE43F625B3B4D214BE73FED4288598CE8E53F379501EB9B50E43F625B3B4D214BE73F625B3B4D214BE73F');
INSERT INTO "ratings" VALUES('d6504c30e67fe3434b98bdd99bbec5fe',1,'[0.22136856504688676, 0.22634180213589408, 0.06982590172824682, 0.3079691001145335, 0.17449463097443885]',X'DAAB5A9B21D3E33FDAAB5A9B21D3E33FBBFDB7B8E493E33FDAAB5A9B21D3E33FDAAB5A9B21D3E33FA2AD6204D48FE93F8E0310D26479EB3F666666666666E63F24B91F7ABF64EC3F481AC5E5F453EA3F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53FB73DB5289521E43F24C5BF1EC9C9E63F2D0C0C3B835FE33F92DC0FBD5F32E63FB73DB5289521E43F98FC1315D75DE53F333333333333E33FB7177A659D93E43F9F1FF831271AE63F1316D4E8D2EBE23FB457B53643A6E73F92DC0FBD5F32E63FC2D87F148686E43FB457B53643A6E73FB457B53643A6E73F');
INSERT INTO "ratings" VALUES('c06a3a24938ed91d8f96450d5828b088',1,'[0.2529389177686326, 0.18529596636894094, 0.06341501547799634, 0.25849182255377795, 0.23985827783065217]',X'DAAB5A9B21D3E33FDAAB5A9B21D3E33FBBFDB7B8E493E33FDAAB5A9B21D3E33FDAAB5A9B21D3E33F8E0310D26479EB3FA2AD6204D48FE93F666666666666E63F481AC5E5F453EA3F24B91F7ABF64EC3F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53FB73DB5289521E43FC2D87F148686E43F2D0C0C3B835FE33FB73DB5289521E43FB73DB5289521E43F98FC1315D75DE53F333333333333E33FB7177A659D93E43F9F1FF831271AE63F1D213E5DBC61E43FB457B53643A6E73F92DC0FBD5F32E63FC2D87F148686E43FB457B53643A6E73FB457B53643A6E73F');
INSERT INTO "ratings" VALUES('e49225643a1df23bb5e54b13b56258c0',1,'[0.17154695818239776, 0.20068086360798765, 0.26387551676548493, 0.258515948955317, 0.1053807124888126]',X'B1AD9DA690A5E33FB1AD9DA690A5E33FFF8B45BBE71DE53FB1AD9DA690A5E33FB1AD9DA690A5E33F1209D9F3B1F0EA3FEBDF27477AC3EC3F872776FEB0A0E73FDA8510B318D1EB3FE0C48DEAE9D8E93FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FF48105915DF0E33FD25F82E0E978E63F0A5A458FFDD2E43FED4288598CE8E53FF48105915DF0E33FFF8B45BBE71DE53FD00FFC98130DE33F5D74D145175DE43FD245175D74D1E53F7AB4F4A605C9E23F625B3B4D214BE73FED4288598CE8E53F379501EB9B50E43F625B3B4D214BE73F625B3B4D214BE73F');
INSERT INTO "ratings" VALUES('0bfe42d205de9767178a2f6b30d742f6',1,'[0.17154695818239776, 0.20068086360798765, 0.26387551676548493, 0.258515948955317, 0.1053807124888126]',X'B1AD9DA690A5E33FB1AD9DA690A5E33FFF8B45BBE71DE53FB1AD9DA690A5E33FB1AD9DA690A5E33F1209D9F3B1F0EA3FEBDF27477AC3EC3F872776FEB0A0E73FDA8510B318D1EB3FE0C48DEAE9D8E93FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FFF8B45BBE71DE53FF48105915DF0E33FD25F82E0E978E63F0A5A458FFDD2E43FED4288598CE8E53FF48105915DF0E33FFF8B45BBE71DE53FD00FFC98130DE33F5D74D145175DE43FD245175D74D1E53F7AB4F4A605C9E23F625B3B4D214BE73FED4288598CE8E53F379501EB9B50E43F625B3B4D214BE73F625B3B4D214BE73F');
INSERT INTO "ratings" VALUES('22096d0f5ab89206bae78bcaf9aa098f',1,'[0.13719836816147168, 0.16157719763799802, 0.5000952104978972, 0.1297388528741248, 0.07139037082850837]',X'8B08C957843BE33F8B08C957843BE33F7B7E3F5B1B89E43F8B08C957843BE33F8B08C957843BE33F5C9576DBCA14E83F5C9576DBCA14E83FD125C277C085ED3F0EE7BE15A4FBE63F0EE7BE15A4FBE63F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F7B7E3F5B1B89E43F8773DF0AD27DE33FDAAB5A9B21D3E33F0A0958B9B346E43F8773DF0AD27DE33F8773DF0AD27DE33F7B7E3F5B1B89E43FC33A8DB159B4E23FE4DEEBA54228E53FE4DEEBA54228E53FC0011CCA0678E23FD08CAD8346D9E43F4B2D4F10BB3CE53FDAAB5A9B21D3E33FD08CAD8346D9E43FD08CAD8346D9E43F');
INSERT INTO "ratings" VALUES('a5ee8b0090281f06a22cdaf7de97c614',1,'[0.2529389177686326, 0.18529596636894094, 0.06341501547799634, 0.25849182255377795, 0.23985827783065217]',X'DAAB5A9B21D3E33FDAAB5A9B21D3E33FBBFDB7B8E493E33FDAAB5A9B21D3E33FDAAB5A9B21D3E33F8E0310D26479EB3FA2AD6204D48FE93F666666666666E63F481AC5E5F453EA3F24B91F7ABF64EC3F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53FB73DB5289521E43FC2D87F148686E43F2D0C0C3B835FE33FB73DB5289521E43FB73DB5289521E43F98FC1315D75DE53F333333333333E33FB7177A659D93E43F9F1FF831271AE63F1D213E5DBC61E43FB457B53643A6E73F92DC0FBD5F32E63FC2D87F148686E43FB457B53643A6E73FB457B53643A6E73F');
INSERT INTO "ratings" VALUES('161f5e13098e2007679a20bc113b7a89',1,'[0.22136856504688676, 0.22634180213589408, 0.06982590172824682, 0.3079691001145335, 0.17449463097443885]',X'DAAB5A9B21D3E33FDAAB5A9B21D3E33FBBFDB7B8E493E33FDAAB5A9B21D3E33FDAAB5A9B21D3E33FA2AD6204D48FE93F8E0310D26479EB3F666666666666E63F24B91F7ABF64EC3F481AC5E5F453EA3F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53FB73DB5289521E43F24C5BF1EC9C9E63F2D0C0C3B835FE33F92DC0FBD5F32E63FB73DB5289521E43F98FC1315D75DE53F333333333333E33FB7177A659D93E43F9F1FF831271AE63F1316D4E8D2EBE23FB457B53643A6E73F92DC0FBD5F32E63FC2D87F148686E43FB457B53643A6E73FB457B53643A6E73F');
INSERT INTO "ratings" VALUES('b5910e1df60486d7203e06dd52612d55',1,'[0.2529389177686326, 0.18529596636894088, 0.06341501547799634, 0.25849182255377795, 0.2398582778306522]',X'DAAB5A9B21D3E33FDAAB5A9B21D3E33FBBFDB7B8E493E33FDAAB5A9B21D3E33FDAAB5A9B21D3E33F8E0310D26479EB3FA1AD6204D48FE93F666666666666E63F481AC5E5F453EA3F24B91F7ABF64EC3F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53F98FC1315D75DE53FB73DB5289521E43FC2D87F148686E43F2D0C0C3B835FE33FB73DB5289521E43FB73DB5289521E43F98FC1315D75DE53F333333333333E33FB7177A659D93E43F9F1FF831271AE63F1D213E5DBC61E43FB457B53643A6E73F92DC0FBD5F32E63FC2D87F148686E43FB457B53643A6E73FB457B53643A6E73F');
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
INSERT INTO "replies" VALUES(1,'0f4711ebc8c6296441d91ed830ff6afc',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 0]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would not purchase this. It is too expensive.','I definitely would not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(2,'19062361dcb4651637cf9037e32bc157',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 0]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','1','1',0,NULL,'dlr',0);
INSERT INTO "replies" VALUES(3,'de3344ad65301e24b8dddc2fbb43d455',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 2]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','2','2',0,NULL,'dlr',1);
INSERT INTO "replies" VALUES(4,'7d7e8e1ef8ec81386bf4da7f4c699449',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 2]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I probably would not purchase this. It is too expensive.','I probably would not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(5,'d0ec166e0646d8b97430cd394e0669f5',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 8]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this. It is too expensive.','I definitely would purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(6,'20d2a3d9282d207d32b2807522825f44',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 8]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','5','5',0,NULL,'dlr',4);
INSERT INTO "replies" VALUES(7,'2f18dd759fb67ccaba12e05143deae00',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 4]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I might or might not purchase this. It is too expensive.','I might or might not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(8,'982e47dc11916a757bf3c3a7ed7f4e27',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 4]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','3','3',0,NULL,'dlr',2);
INSERT INTO "replies" VALUES(9,'782dbb8d33d5fabc6e0c164128fa372d',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 4]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I might or might not purchase this. It is too expensive.','I might or might not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(10,'781f8e240623a34bec7bc4753eb1baf9',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 6]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I probably would purchase this. It is too expensive.','I probably would purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(11,'5d98b4e44022f0eae5630ea7518b138b',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are participating in a consumer research survey. You are a 82-year-old woman living in the US South with a household income over $100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 6]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','4','4',0,NULL,'dlr',3);
INSERT INTO "replies" VALUES(12,'1712dd5b01579b4ba789aeaea0f75adc',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 0]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would not purchase this. It is too expensive.','I definitely would not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(13,'d6504c30e67fe3434b98bdd99bbec5fe',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 6]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I probably would purchase this. It is too expensive.','I probably would purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(14,'af98d314a3df728168d8b3cc87f9d8ad',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 0]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','1','1',0,NULL,'dlr',0);
INSERT INTO "replies" VALUES(15,'f6fe59053d225097e809d9f8047475a7',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 6]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','4','4',0,NULL,'dlr',3);
INSERT INTO "replies" VALUES(16,'c06a3a24938ed91d8f96450d5828b088',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 8]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this. It is too expensive.','I definitely would purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(17,'841695f76d86702e3efe775617d0ee72',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 8]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','5','5',0,NULL,'dlr',4);
INSERT INTO "replies" VALUES(18,'e49225643a1df23bb5e54b13b56258c0',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 0]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I probably would not purchase this. It is too expensive.','I probably would not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(19,'994db4c8543795e503645c06060a2477',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 0]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','2','2',0,NULL,'dlr',1);
INSERT INTO "replies" VALUES(20,'0bfe42d205de9767178a2f6b30d742f6',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 2]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I probably would not purchase this. It is too expensive.','I probably would not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(21,'658fb4c1c715bd4fb3eba505935066fd',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 2]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','2','2',0,NULL,'dlr',1);
INSERT INTO "replies" VALUES(22,'b8f17a8b99e22a0285060b87132a35a2',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are participating in a consumer research survey. You are a 58-year-old man living in the US Midwest with a household income under $50k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 4]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','3','3',0,NULL,'dlr',2);
INSERT INTO "replies" VALUES(23,'22096d0f5ab89206bae78bcaf9aa098f',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 2]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I might or might not purchase this. It is too expensive.','I might or might not purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(24,'11a0d87182aaa30001027ad254c036c7',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 6]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','5','5',0,NULL,'dlr',4);
INSERT INTO "replies" VALUES(25,'a5ee8b0090281f06a22cdaf7de97c614',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 8]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this. It is too expensive.','I definitely would purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(26,'a1475df78d384be241e1292a2533bbb8',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 8]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','5','5',0,NULL,'dlr',4);
INSERT INTO "replies" VALUES(27,'bad895046c1a4e8966125b4aeeadefc6',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 2]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','3','3',0,NULL,'dlr',2);
INSERT INTO "replies" VALUES(28,'161f5e13098e2007679a20bc113b7a89',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 4]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I probably would purchase this. It is too expensive.','I probably would purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(29,'e460329fc1059f521dd82323c6863171',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 4]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.

Choose one:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Reply with its number and nothing else.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','4','4',0,NULL,'dlr',3);
INSERT INTO "replies" VALUES(30,'b5910e1df60486d7203e06dd52612d55',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are participating in a consumer research survey. You are a 42-year-old woman living in the US Northeast with a household income of $50k-$100k.

You will be shown a product concept and asked about your purchase intent. Respond naturally and briefly as this person would.','[Product concept: merit 6]

How likely would you be to purchase this product?

Reply briefly to any questions posed to you.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 200, "reasoning_effort": "none", "temperature": 0.5, "top_p": 0.9}','I definitely would purchase this. It is too expensive.','I definitely would purchase this. It is too expensive.',0,NULL,'ssr',NULL);
INSERT INTO "replies" VALUES(31,'8d2f2b447ae2d0ac48e249224eed9755',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I definitely would not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(32,'333ccd5df26e68b41ec8052982895319',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I probably would not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(33,'e78f63ae39b604a4844d6bfe6a1d6459',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I might or might not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(34,'56b3842f22558453828109dfeb345730',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I probably would purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(35,'6abd7d09fd7cffd0d2492718301a2051',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'ea5891c7f6-1','{"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I definitely would purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(36,'558e906bead1f1e20fcd1943ebab79fc',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I definitely would not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(37,'9aef85b0b354290f34acdd7de224aa35',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I probably would not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(38,'c7bbd9abcdd108c92a2dfee38e2b6568',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I might or might not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(39,'f85aeaddb5fcfa194ea414b3f68ea9a0',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I probably would purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(40,'54b704172f73d907e9470a4f4008f3ce',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'71467cfa42-1','{"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I definitely would purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(41,'269afb6ba7eef6fb9b706ee9d490c4be',1,1,'2027-01-04T13:07:59+00:00','Level 0',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I probably would not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(42,'8e9a5d171caeb826789ae4c63b303d85',1,1,'2027-01-04T13:07:59+00:00','Level 2',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I might or might not purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(43,'b154900dd07ca7ac086e73d64bedefaa',1,1,'2027-01-04T13:07:59+00:00','Level 4',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I probably would purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(44,'cc0cda97288ab64b6635d89b872a116a',1,1,'2027-01-04T13:07:59+00:00','Level 6',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I definitely would purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
INSERT INTO "replies" VALUES(45,'8fdeedb3449a3fd47005b5248d6ba64a',1,1,'2027-01-04T13:07:59+00:00','Level 8',NULL,'purchase_intent',1,'5ba19ab330-1','{"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}','You are a Likert rating expert. People were asked: "How likely would you be to purchase this product?" Rate an answer on this scale:
1 = Definitely not
2 = Probably not
3 = Might or might not
4 = Probably would
5 = Definitely would

Examples:
"It''s very unlikely I''d buy it." is 1
"It''s rather unlikely I''d buy it." is 2
"I''m not sure if I''d buy it." is 3
"It''s rather likely I''d buy it." is 4
"It''s very likely I''d buy it." is 5
"I definitely would not purchase this." is 1
"I probably would not purchase this." is 2
"I might or might not purchase this." is 3
"I probably would purchase this." is 4
"I definitely would purchase this." is 5','Answer: "I definitely would purchase this. It is too expensive."

Which rating from 1 to 5 fits? Reply with the number only.','openai:gpt-6-luna','gpt-6-luna-2026-09-22','{"max_completion_tokens": 24, "reasoning_effort": "none", "temperature": 0.3, "top_p": 0.9}','3','3',0,NULL,'flr',2);
CREATE TABLE studies (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    version TEXT NOT NULL,
    design TEXT NOT NULL
);
INSERT INTO "studies" VALUES(1,'2027-01-04T13:07:58+00:00','0.2.0','{"title": "Concept test", "context_text": null, "context_image": null, "stimuli": [{"concept": "Level 0", "price": null, "text": "merit 0", "image": null, "from_pdf_text": false}, {"concept": "Level 2", "price": null, "text": "merit 2", "image": null, "from_pdf_text": false}, {"concept": "Level 4", "price": null, "text": "merit 4", "image": null, "from_pdf_text": false}, {"concept": "Level 6", "price": null, "text": "merit 6", "image": null, "from_pdf_text": false}, {"concept": "Level 8", "price": null, "text": "merit 8", "image": null, "from_pdf_text": false}], "benchmark": "Level 4", "items": [{"name": "purchase_intent", "text": "How likely would you be to purchase this product?", "topic": "purchase intent", "labels": ["Definitely not", "Probably not", "Might or might not", "Probably would", "Definitely would"], "anchors": [["It''s very unlikely I''d buy it.", "It''s rather unlikely I''d buy it.", "I''m not sure if I''d buy it.", "It''s rather likely I''d buy it.", "It''s very likely I''d buy it."], ["I definitely would not purchase this.", "I probably would not purchase this.", "I might or might not purchase this.", "I probably would purchase this.", "I definitely would purchase this."], ["I have no interest in buying this.", "I have little interest in buying this.", "I have some interest in buying this.", "I have considerable interest in buying this.", "I have strong interest in buying this."], ["No way I''d buy this.", "Probably wouldn''t buy this.", "Maybe I''d buy this, maybe not.", "Yeah, I''d probably buy this.", "For sure I''d buy this."], ["I wouldn''t buy this under any circumstances.", "I''d need a lot of convincing to buy this.", "I could see myself buying this in the right situation.", "I''d likely buy this if I saw it in stores.", "I''d definitely buy this as soon as it''s available."], ["I would actively avoid this product.", "I wouldn''t recommend this product.", "This product seems okay.", "I would consider recommending this product.", "I would enthusiastically recommend this product."]], "start": 1}], "sample": {"personas": [{"number": 1, "id": "ea5891c7f6-1", "attributes": {"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}, "weight": 1.0}, {"number": 2, "id": "71467cfa42-1", "attributes": {"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}, "weight": 1.0}, {"number": 3, "id": "5ba19ab330-1", "attributes": {"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}, "weight": 1.0}], "source": "drawn from US adults", "audience": null}, "seed": 1, "template": {"system": "You are participating in a consumer research survey. {persona}\n\nYou will be shown a product concept and asked about your {topic}. Respond naturally and briefly as this person would.", "user": "[Product concept: {concept}]\n\n{question}\n\nReply briefly to any questions posed to you."}, "models": [{"name": "openai:gpt-6-luna", "settings": {}, "price": null}], "embedder": "openai:text-embedding-3-small", "samples": 1, "temperature": 0.5, "top_p": 0.9, "max_tokens": 200, "language": "en", "mapping": "paper", "methods": ["ssr", "flr", "dlr"], "corrections": [], "margin": 0.1, "shortlist": null, "study_file": "concepts:\n- name: Level 0\n  text: merit 0\n- name: Level 2\n  text: merit 2\n- name: Level 4\n  text: merit 4\n- name: Level 6\n  text: merit 6\n- name: Level 8\n  text: merit 8\nbenchmark: Level 4\npanel:\n  size: 3\nmodel:\n- name: openai:gpt-6-luna\nembedder: openai:text-embedding-3-small\nmethods:\n- ssr\n- flr\n- dlr\nsamples: 1\n"}');
INSERT INTO "studies" VALUES(2,'2027-01-04T13:08:00+00:00','0.2.0','{"title": "Concept test", "context_text": null, "context_image": null, "stimuli": [{"concept": "Level 0", "price": null, "text": "merit 0", "image": null, "from_pdf_text": false}, {"concept": "Level 2", "price": null, "text": "merit 2", "image": null, "from_pdf_text": false}, {"concept": "Level 4", "price": null, "text": "merit 4", "image": null, "from_pdf_text": false}, {"concept": "Level 6", "price": null, "text": "merit 6", "image": null, "from_pdf_text": false}, {"concept": "Level 8", "price": null, "text": "merit 8", "image": null, "from_pdf_text": false}], "benchmark": "Level 4", "items": [{"name": "purchase_intent", "text": "How likely would you be to purchase this product?", "topic": "purchase intent", "labels": ["Definitely not", "Probably not", "Might or might not", "Probably would", "Definitely would"], "anchors": [["It''s very unlikely I''d buy it.", "It''s rather unlikely I''d buy it.", "I''m not sure if I''d buy it.", "It''s rather likely I''d buy it.", "It''s very likely I''d buy it."], ["I definitely would not purchase this.", "I probably would not purchase this.", "I might or might not purchase this.", "I probably would purchase this.", "I definitely would purchase this."], ["I have no interest in buying this.", "I have little interest in buying this.", "I have some interest in buying this.", "I have considerable interest in buying this.", "I have strong interest in buying this."], ["No way I''d buy this.", "Probably wouldn''t buy this.", "Maybe I''d buy this, maybe not.", "Yeah, I''d probably buy this.", "For sure I''d buy this."], ["I wouldn''t buy this under any circumstances.", "I''d need a lot of convincing to buy this.", "I could see myself buying this in the right situation.", "I''d likely buy this if I saw it in stores.", "I''d definitely buy this as soon as it''s available."], ["I would actively avoid this product.", "I wouldn''t recommend this product.", "This product seems okay.", "I would consider recommending this product.", "I would enthusiastically recommend this product."]], "start": 1}], "sample": {"personas": [{"number": 1, "id": "ea5891c7f6-1", "attributes": {"age": "82", "gender": "Female", "income": "Over $100k", "region": "US South"}, "weight": 1.0}, {"number": 2, "id": "71467cfa42-1", "attributes": {"age": "58", "gender": "Male", "income": "Under $50k", "region": "US Midwest"}, "weight": 1.0}, {"number": 3, "id": "5ba19ab330-1", "attributes": {"age": "42", "gender": "Female", "income": "$50k-$100k", "region": "US Northeast"}, "weight": 1.0}], "source": "drawn from US adults", "audience": null}, "seed": 1, "template": {"system": "You are participating in a consumer research survey. {persona}\n\nYou will be shown a product concept and asked about your {topic}. Respond naturally and briefly as this person would.", "user": "[Product concept: {concept}]\n\n{question}\n\nReply briefly to any questions posed to you."}, "models": [{"name": "openai:gpt-6-luna", "settings": {}, "price": null}], "embedder": "openai:text-embedding-3-small", "samples": 1, "temperature": 0.5, "top_p": 0.9, "max_tokens": 200, "language": "en", "mapping": "paper", "methods": ["ssr", "flr", "dlr"], "corrections": [{"name": "purchase_intent, openai:gpt-6-luna, SSR", "fit": {"thresholds": [-1.1833595867506723, -0.33185334643681647, 0.39885506564233686, 1.1833595867506723], "level": -0.001411998797648506, "slope": 6.377006208691426, "centre": 2.957077319302134, "concepts": 5, "synthetic_range": [2.8869902503247147, 3.047034576308876], "synthetic_spread": 0.019389547878692487, "mean_error": 0.6494644458913481, "top2_error": 0.9475981677378099}, "measure": "mean", "error": {"calibrated": 0.6469394062938821, "raw": 0.5920949305185157, "constant": 0.7708333333333333}, "ks_similarity": {"calibrated": 0.7339332298230643, "raw": 0.7238671257431265, "constant": 0.6945833333333333}, "fitted_on": {"Level 0": "c2ed1e722fbd", "Level 2": "88f459615d29", "Level 4": "0b8aed0bb51e", "Level 6": "754d065c7df0", "Level 8": "0721fd3bf7d6"}, "setup": {"method": "ssr", "question": {"text": "How likely would you be to purchase this product?", "topic": "purchase intent", "start": 1}, "model": "openai:gpt-6-luna", "model settings": [{}, 0.5, 0.9, 200], "prompt": {"system": "You are participating in a consumer research survey. {persona}\n\nYou will be shown a product concept and asked about your {topic}. Respond naturally and briefly as this person would.", "user": "[Product concept: {concept}]\n\n{question}\n\nReply briefly to any questions posed to you."}, "language": "en", "use of demographics": true, "labels": null, "anchors": [["It''s very unlikely I''d buy it.", "It''s rather unlikely I''d buy it.", "I''m not sure if I''d buy it.", "It''s rather likely I''d buy it.", "It''s very likely I''d buy it."], ["I definitely would not purchase this.", "I probably would not purchase this.", "I might or might not purchase this.", "I probably would purchase this.", "I definitely would purchase this."], ["I have no interest in buying this.", "I have little interest in buying this.", "I have some interest in buying this.", "I have considerable interest in buying this.", "I have strong interest in buying this."], ["No way I''d buy this.", "Probably wouldn''t buy this.", "Maybe I''d buy this, maybe not.", "Yeah, I''d probably buy this.", "For sure I''d buy this."], ["I wouldn''t buy this under any circumstances.", "I''d need a lot of convincing to buy this.", "I could see myself buying this in the right situation.", "I''d likely buy this if I saw it in stores.", "I''d definitely buy this as soon as it''s available."], ["I would actively avoid this product.", "I wouldn''t recommend this product.", "This product seems okay.", "I would consider recommending this product.", "I would enthusiastically recommend this product."]], "embedder": "openai:text-embedding-3-small", "mapping": "paper"}}, {"name": "purchase_intent, openai:gpt-6-luna, FLR", "fit": {"thresholds": [-1.1833595867506723, -0.33185334643681647, 0.39885506564233686, 1.1833595867506723], "level": -0.001411998797648506, "slope": 0.0, "centre": 3.0, "concepts": 5, "synthetic_range": [3.0, 3.0], "synthetic_spread": 0.0, "mean_error": 0.8660161852953383, "top2_error": 1.1224796156102415}, "measure": "mean", "error": {"calibrated": 0.7793521514239266, "raw": 0.6116666666666666, "constant": 0.7708333333333333}, "ks_similarity": {"calibrated": 0.6919445912014863, "raw": 0.43000000000000005, "constant": 0.6945833333333333}, "fitted_on": {"Level 0": "c2ed1e722fbd", "Level 2": "88f459615d29", "Level 4": "0b8aed0bb51e", "Level 6": "754d065c7df0", "Level 8": "0721fd3bf7d6"}, "setup": {"method": "flr", "question": {"text": "How likely would you be to purchase this product?", "topic": "purchase intent", "start": 1}, "model": "openai:gpt-6-luna", "model settings": [{}, 0.5, 0.9, 200], "prompt": {"system": "You are participating in a consumer research survey. {persona}\n\nYou will be shown a product concept and asked about your {topic}. Respond naturally and briefly as this person would.", "user": "[Product concept: {concept}]\n\n{question}\n\nReply briefly to any questions posed to you."}, "language": "en", "use of demographics": true, "labels": ["Definitely not", "Probably not", "Might or might not", "Probably would", "Definitely would"], "anchors": [["It''s very unlikely I''d buy it.", "It''s rather unlikely I''d buy it.", "I''m not sure if I''d buy it.", "It''s rather likely I''d buy it.", "It''s very likely I''d buy it."], ["I definitely would not purchase this.", "I probably would not purchase this.", "I might or might not purchase this.", "I probably would purchase this.", "I definitely would purchase this."], ["I have no interest in buying this.", "I have little interest in buying this.", "I have some interest in buying this.", "I have considerable interest in buying this.", "I have strong interest in buying this."], ["No way I''d buy this.", "Probably wouldn''t buy this.", "Maybe I''d buy this, maybe not.", "Yeah, I''d probably buy this.", "For sure I''d buy this."], ["I wouldn''t buy this under any circumstances.", "I''d need a lot of convincing to buy this.", "I could see myself buying this in the right situation.", "I''d likely buy this if I saw it in stores.", "I''d definitely buy this as soon as it''s available."], ["I would actively avoid this product.", "I wouldn''t recommend this product.", "This product seems okay.", "I would consider recommending this product.", "I would enthusiastically recommend this product."]], "embedder": null, "mapping": null}}, {"name": "purchase_intent, openai:gpt-6-luna, DLR", "fit": {"thresholds": [-1.1833595867506723, -0.33185334643681647, 0.39885506564233686, 1.1833595867506723], "level": -0.001411998797648506, "slope": 0.38898386395727036, "centre": 3.2666666666666666, "concepts": 5, "synthetic_range": [1.3333333333333333, 5.0], "synthetic_spread": 8.755555555555555, "mean_error": 0.24945185544494805, "top2_error": 0.5204703058714919}, "measure": "mean", "error": {"calibrated": 0.25640219717388985, "raw": 0.5883333333333333, "constant": 0.7708333333333333}, "ks_similarity": {"calibrated": 0.8730516324468389, "raw": 0.6049999999999999, "constant": 0.6945833333333333}, "fitted_on": {"Level 0": "c2ed1e722fbd", "Level 2": "88f459615d29", "Level 4": "0b8aed0bb51e", "Level 6": "754d065c7df0", "Level 8": "0721fd3bf7d6"}, "setup": {"method": "dlr", "question": {"text": "How likely would you be to purchase this product?", "topic": "purchase intent", "start": 1}, "model": "openai:gpt-6-luna", "model settings": [{}, 0.5, 0.9, 200], "prompt": {"system": "You are participating in a consumer research survey. {persona}\n\nYou will be shown a product concept and asked about your {topic}. Respond naturally and briefly as this person would.", "user": "[Product concept: {concept}]\n\n{question}\n\nReply briefly to any questions posed to you."}, "language": "en", "use of demographics": true, "labels": ["Definitely not", "Probably not", "Might or might not", "Probably would", "Definitely would"], "anchors": null, "embedder": null, "mapping": null}}], "margin": 0.1, "shortlist": null, "study_file": "concepts:\n- name: Level 0\n  text: merit 0\n- name: Level 2\n  text: merit 2\n- name: Level 4\n  text: merit 4\n- name: Level 6\n  text: merit 6\n- name: Level 8\n  text: merit 8\nbenchmark: Level 4\npanel:\n  size: 3\nmodel:\n- name: openai:gpt-6-luna\nembedder: openai:text-embedding-3-small\nmethods:\n- ssr\n- flr\n- dlr\ncalibration: calibration.json\nsamples: 1\n"}');
CREATE UNIQUE INDEX one_answer_to_a_key ON replies (key) WHERE final;
CREATE VIEW answers AS SELECT * FROM replies WHERE final;
COMMIT;
