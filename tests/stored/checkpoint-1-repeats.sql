PRAGMA application_id = 1296123715;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE job (description TEXT NOT NULL);
INSERT INTO "job" VALUES('count: magic squares of order 4, numbers and givens 75d12cf73ba8e796');
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
INSERT INTO "parts" VALUES('backtracking/1 733c65796f3ecc84d1f5735f481d3a54',0,'0x3d7','401932bf0191af2f');
COMMIT;
