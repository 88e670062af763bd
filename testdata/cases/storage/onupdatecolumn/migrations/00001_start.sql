-- +goose Up
CREATE TABLE `tent_orders` (
  `id` varchar(36) PRIMARY KEY,
  `state` varchar(16) NOT NULL,
  `tries` int NOT NULL DEFAULT 0,
  `placed` datetime NOT NULL DEFAULT CURRENT_TIMESTAMP,
  `touched` datetime NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP
);
