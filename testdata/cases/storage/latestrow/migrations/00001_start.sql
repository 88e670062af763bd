-- +goose Up
CREATE TABLE canoe_tries (id bigserial PRIMARY KEY, order_id text NOT NULL);
