PRAGMA application_id = 1296123715;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE job (description TEXT NOT NULL);
INSERT INTO "job" VALUES('count: magic squares of order 4, numbers and givens 19970ebb046fc838, conditions 0c2e039eabb17306');
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
INSERT INTO "parts" VALUES('backtracking/1 6287fd8df142245313174ce6c3b696c8',0,'0xdc0','a16f8f70edcdfc53');
COMMIT;
