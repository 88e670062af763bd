CREATE TABLE audit (id text PRIMARY KEY, customer text);
