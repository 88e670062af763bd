CREATE TABLE pier_tries (id serial PRIMARY KEY, n int, customer text, UNIQUE (customer, n));
