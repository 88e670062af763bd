// Package recordtakenbackabove reads a record before it pays, but its caller deletes
// the record after any error, so a redelivery after a timeout finds none.
//
// expect: error consumerclaim, error missingkey
package recordtakenbackabove

import (
	"database/sql"
	"errors"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func OnEvent(db *sql.DB, event stripe.Event) error {
	err := pay(db, event.ID) // want error consumerclaim
	if err != nil {
		db.Exec("DELETE FROM taken_back_attempts WHERE id = $1", event.ID)
	}
	return err
}

func pay(db *sql.DB, id string) error {
	var found string
	err := db.QueryRow("SELECT id FROM taken_back_attempts WHERE id = $1", id).Scan(&found)
	if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	db.Exec("INSERT INTO taken_back_attempts (id) VALUES ($1)", id)
	_, err = charge.New(&stripe.ChargeParams{}) // want error missingkey
	return err
}
