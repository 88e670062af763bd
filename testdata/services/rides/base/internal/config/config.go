// Package config reads the environment.
package config

import (
	"os"
	"strings"
)

type Config struct {
	DatabaseURL   string
	RedisAddr     string
	Brokers       []string
	StripeKey     string
	WebhookSecret string
}

func Load() Config {
	return Config{
		DatabaseURL:   os.Getenv("DATABASE_URL"),
		RedisAddr:     os.Getenv("REDIS_ADDR"),
		Brokers:       strings.Split(os.Getenv("KAFKA_BROKERS"), ","),
		StripeKey:     os.Getenv("STRIPE_KEY"),
		WebhookSecret: os.Getenv("STRIPE_WEBHOOK_SECRET"),
	}
}
