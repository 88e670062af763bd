-- migrate:up
CREATE TABLE extras (
    id         bigserial PRIMARY KEY,
    booking_id uuid   NOT NULL REFERENCES bookings,
    ticket     text   NOT NULL,
    cents      bigint NOT NULL,
    CONSTRAINT extras_ticket_key UNIQUE (booking_id, ticket)
);

CREATE TABLE host_payouts (
    id          bigserial PRIMARY KEY,
    booking_id  uuid   NOT NULL REFERENCES bookings,
    cents       bigint NOT NULL,
    transfer_id text   NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX host_payouts_booking ON host_payouts (booking_id);

CREATE TABLE stripe_events (
    id          text PRIMARY KEY,
    received_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE disputes (
    id         text PRIMARY KEY,
    booking_id uuid NOT NULL REFERENCES bookings
);

-- migrate:down
DROP TABLE disputes;
DROP TABLE stripe_events;
DROP TABLE host_payouts;
DROP TABLE extras;
