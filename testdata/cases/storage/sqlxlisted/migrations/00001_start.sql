-- +goose Up
CREATE TABLE reef_tries (id INT AUTO_INCREMENT PRIMARY KEY, order_id VARCHAR(40), state VARCHAR(9) DEFAULT 'pending');
