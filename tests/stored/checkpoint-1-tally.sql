PRAGMA application_id = 1296123715;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE job (description TEXT NOT NULL);
INSERT INTO "job" VALUES('count: magic squares of order 4, numbers and givens 19970ebb046fc838');
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
INSERT INTO "parts" VALUES('sifting/1 classes=False 4b75b26d94cbe75aa719217c9dbea3a4',0,'{"bodies": 7040, "3": 5120, "4": 1920}','e97e36b5e6a316ea');
COMMIT;
