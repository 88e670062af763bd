-- What customers owe.
CREATE TABLE bills (
    customer  text,
    reference text,
    card      text    NOT NULL,
    cents     bigint  NOT NULL,
    paid      boolean NOT NULL DEFAULT false,
    PRIMARY KEY (customer, reference)
);

-- The lines of an order that have arrived so far.
CREATE TABLE order_lines (
    order_id text,
    number   int,
    cents    bigint NOT NULL,
    PRIMARY KEY (order_id, number)
);

-- The claims. The primary key is what makes a second claim lose.
CREATE TABLE payments (
    customer     text,
    reference    text,
    card         text        NOT NULL,
    cents        bigint      NOT NULL,
    stripe_key   text        NOT NULL UNIQUE,
    state        text        NOT NULL DEFAULT 'pending',
    claimed_at   timestamptz NOT NULL DEFAULT now(),
    leased_until timestamptz NOT NULL,
    PRIMARY KEY (customer, reference)
);

-- The requests that clients have sent under an Idempotency-Key, and our answers.
CREATE TABLE requests (
    path       text,
    client_key text,
    body_hash  bytea NOT NULL,
    status     int, -- null until the handler has answered
    response   bytea,
    PRIMARY KEY (path, client_key)
);

-- Renewals that a customer pays with a button. Each write sets updated_at.
CREATE TABLE renewals (
    customer   text,
    reference  text,
    card       text        NOT NULL,
    cents      bigint      NOT NULL,
    last_error text,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (customer, reference)
);

-- Meant as claims, but the index is not unique, so no insert is ever refused.
CREATE TABLE receipts (
    id        bigserial PRIMARY KEY,
    customer  text NOT NULL,
    reference text NOT NULL
);
CREATE INDEX receipts_by_bill ON receipts (customer, reference);
