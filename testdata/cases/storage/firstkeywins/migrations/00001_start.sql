-- +goose Up
CREATE TABLE locker_keys (order_id text PRIMARY KEY, key text NOT NULL);
