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
