-- +goose Up
CREATE TABLE moor_fees (reference text UNIQUE, note text);
