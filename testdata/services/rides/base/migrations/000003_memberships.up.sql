CREATE TABLE memberships (
    id        text PRIMARY KEY,
    rider_id  text NOT NULL REFERENCES riders,
    cents     bigint NOT NULL,
    renews_on date NOT NULL
);

CREATE TABLE membership_periods (
    membership_id text NOT NULL REFERENCES memberships,
    period        text NOT NULL,
    PRIMARY KEY (membership_id, period)
);
