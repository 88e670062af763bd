-- migrate:up
CREATE TABLE bookings (
    id             uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    customer_id    text        NOT NULL,
    card_id        text        NOT NULL,
    host_account   text        NOT NULL,
    total_cents    bigint      NOT NULL,
    deposit_cents  bigint      NOT NULL,
    deposit_state  text        NOT NULL DEFAULT 'due',
    deposit_intent text        NOT NULL DEFAULT '',
    state          text        NOT NULL DEFAULT 'booked',
    check_in       timestamptz NOT NULL,
    updated_at     timestamptz NOT NULL DEFAULT now()
);

-- migrate:down
DROP TABLE bookings;
