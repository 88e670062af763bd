-- +goose Up
CREATE TABLE sauna_tries (
    order_id text NOT NULL,
    token    uuid NOT NULL DEFAULT gen_random_uuid()
);
