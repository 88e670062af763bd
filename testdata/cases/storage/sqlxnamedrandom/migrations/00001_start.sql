-- +goose Up
CREATE TABLE cove_fees (ref text PRIMARY KEY, order_id text);
