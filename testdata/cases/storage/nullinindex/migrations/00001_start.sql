-- +goose Up
CREATE TABLE ketch_charges (id bigserial PRIMARY KEY, order_id text NOT NULL, intent_id text UNIQUE);
