PRAGMA application_id = 1296123715;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE job (description TEXT NOT NULL);
INSERT INTO "job" VALUES('count: magic squares of order 4, numbers and givens ca4362714bef18ba, conditions 68e227a27ace8367');
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
INSERT INTO "parts" VALUES('backtracking-repeats/1 692a1ef3fa34c34e1343ff96c0dfd071',0,'0xadb','07fa55c43d5a30b4');
COMMIT;
