-- +goose Up
CREATE TABLE metro_payments (
    id         uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    order_id   text NOT NULL,
    customer   text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
