// Package model holds the rows. The tables are made by the migrations.
package model

import "time"

type Rider struct {
	ID             string
	StripeCustomer string
	DefaultCard    string
	BackupCard     string
}

type Ride struct {
	ID        string
	RiderID   string
	Rider     Rider
	FareCents int64
	FeeCents  int64
	FeeState  string
	UpdatedAt time.Time
}

type Charge struct {
	ID             uint64
	RideID         string
	IdempotencyKey string
	Customer       string
	Card           string
	Cents          int64
	State          string
	Tries          int
	IntentID       string
	CreatedAt      time.Time
	UpdatedAt      time.Time
}

type DriverTransfer struct {
	ID       uint64
	RideID   string
	Cents    int64
	StripeID string
}

type Membership struct {
	ID       string
	RiderID  string
	Rider    Rider
	Cents    int64
	RenewsOn time.Time
}
