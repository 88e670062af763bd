-- +goose Up
CREATE TABLE trike_charges (order_id text UNIQUE, run text PRIMARY KEY);
