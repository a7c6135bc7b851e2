PRAGMA application_id = 1296123715;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE job (description TEXT NOT NULL);
INSERT INTO "job" VALUES('count: magic squares of order 3, numbers and givens 421e42c4d88c6ffa');
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
INSERT INTO "parts" VALUES('backtracking/1 5b98ae907bf6a1643adaea04391d98e7',0,'0x68','5dd5300a1a0e22a0');
COMMIT;
