-- +goose Up
CREATE TABLE yawl_charges (id bigserial PRIMARY KEY, order_id text NOT NULL);
