PRAGMA application_id = 1296123715;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE job (description TEXT NOT NULL);
INSERT INTO "job" VALUES('count: magic squares of order 4, numbers and givens 19970ebb046fc838');
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
INSERT INTO "parts" VALUES('backtracking/1 e1813f1054a7753927e0d4ad6630bd8f',0,'0x1b80','49fab810adb4d73e');
COMMIT;
