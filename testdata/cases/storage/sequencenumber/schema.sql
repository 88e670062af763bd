CREATE TABLE quay_orders (id serial PRIMARY KEY, number text UNIQUE, customer text);
