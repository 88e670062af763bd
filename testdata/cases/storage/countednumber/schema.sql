CREATE TABLE orders (id serial PRIMARY KEY, number text UNIQUE, customer text);
