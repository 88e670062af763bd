-- +goose Up
CREATE TABLE quad_charges (order_id text, run text, PRIMARY KEY (order_id, run));
