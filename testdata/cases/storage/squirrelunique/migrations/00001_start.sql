-- +goose Up
CREATE TABLE ford_fees (reference text UNIQUE, note text);
