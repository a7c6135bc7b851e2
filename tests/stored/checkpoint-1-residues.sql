PRAGMA application_id = 1296123715;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE job (description TEXT NOT NULL);
INSERT INTO "job" VALUES('count: magic squares of order 3, numbers and givens ea9b1428a9b4a08d');
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
INSERT INTO "parts" VALUES('sifting/1 classes=False f68f1ec956efb04b1da1ae494529a2a9',0,'{"bodies": 440}','1660096ebe7f665a');
COMMIT;
