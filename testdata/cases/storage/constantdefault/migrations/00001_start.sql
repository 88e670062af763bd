-- +goose Up
CREATE TABLE rink_tries (
    id       bigserial PRIMARY KEY,
    order_id text NOT NULL,
    round    int NOT NULL DEFAULT 1
);
