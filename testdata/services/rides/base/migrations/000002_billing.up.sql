CREATE TABLE charges (
    id              bigserial PRIMARY KEY,
    ride_id         text NOT NULL UNIQUE REFERENCES rides,
    idempotency_key text NOT NULL,
    customer        text NOT NULL,
    card            text NOT NULL,
    cents           bigint NOT NULL,
    state           text NOT NULL,
    tries           integer NOT NULL DEFAULT 0,
    intent_id       text NOT NULL DEFAULT '',
    created_at      timestamptz NOT NULL,
    updated_at      timestamptz NOT NULL
);

CREATE TABLE driver_transfers (
    id        bigserial PRIMARY KEY,
    ride_id   text NOT NULL,
    cents     bigint NOT NULL,
    stripe_id text NOT NULL DEFAULT '',
    CONSTRAINT one_share_per_ride UNIQUE (ride_id)
);

CREATE TABLE clawbacks (
    dispute_id  text PRIMARY KEY,
    transfer_id bigint NOT NULL REFERENCES driver_transfers,
    cents       bigint NOT NULL
);
