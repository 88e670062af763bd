-- +goose Up
CREATE TABLE sloop_charges (id bigserial PRIMARY KEY, order_id text NOT NULL, deleted_at timestamptz);
CREATE UNIQUE INDEX sloop_charges_order ON sloop_charges (order_id) WHERE deleted_at IS NULL;
