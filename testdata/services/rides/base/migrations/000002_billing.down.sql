DROP TABLE clawbacks;
DROP TABLE driver_transfers;
DROP TABLE charges;
