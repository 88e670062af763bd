CREATE TABLE riders (
    id              text PRIMARY KEY,
    stripe_customer text NOT NULL,
    default_card    text NOT NULL,
    backup_card     text NOT NULL DEFAULT ''
);

CREATE TABLE rides (
    id         text PRIMARY KEY,
    rider_id   text NOT NULL REFERENCES riders,
    fare_cents bigint NOT NULL DEFAULT 0,
    fee_cents  bigint NOT NULL DEFAULT 0,
    fee_state  text NOT NULL DEFAULT 'none',
    updated_at timestamptz NOT NULL DEFAULT now()
);
