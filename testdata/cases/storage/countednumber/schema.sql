CREATE TABLE pier_orders (id serial PRIMARY KEY, number text UNIQUE, customer text);
