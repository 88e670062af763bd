CREATE TABLE pier_audit (id text PRIMARY KEY, customer text);
