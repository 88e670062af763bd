// Package idempotent lets an HTTP client resubmit a request safely.
package idempotent

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"log/slog"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

const maxBody = 1 << 20

// Once runs next once for each Idempotency-Key on a path, and gives a repeat
// the status and body of the first answer.
func Once(pool *pgxpool.Pool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get("Idempotency-Key")
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if key == "" || err != nil {
			http.Error(w, "send an Idempotency-Key, and at most 1 MiB", http.StatusBadRequest)
			return
		}
		hash := sha256.Sum256(body)
		ctx := context.WithoutCancel(r.Context()) // a client that hangs up will be back for the answer
		tag, err := pool.Exec(ctx, `
			INSERT INTO requests (path, client_key, body_hash) VALUES ($1, $2, $3)
			ON CONFLICT (path, client_key) DO NOTHING`,
			r.URL.Path, key, hash[:])
		if err != nil {
			http.Error(w, "try again", http.StatusServiceUnavailable)
			return
		}
		if tag.RowsAffected() == 0 {
			replay(w, r, pool, key, hash[:])
			return
		}

		answer := &recorder{ResponseWriter: w, status: http.StatusOK}
		r = r.WithContext(ctx)
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(answer, r)
		_, err = pool.Exec(ctx,
			`UPDATE requests SET status = $3, response = $4 WHERE path = $1 AND client_key = $2`,
			r.URL.Path, key, answer.status, answer.body)
		if err != nil {
			slog.ErrorContext(ctx, "storing an answer", "idempotency_key", key, "error", err)
		}
	})
}

// replay answers a request whose key is taken.
func replay(w http.ResponseWriter, r *http.Request, pool *pgxpool.Pool, key string, hash []byte) {
	var (
		sameBody bool
		status   *int
		response []byte
	)
	err := pool.QueryRow(r.Context(),
		`SELECT body_hash = $3, status, response FROM requests WHERE path = $1 AND client_key = $2`,
		r.URL.Path, key, hash).Scan(&sameBody, &status, &response)
	switch {
	case err != nil:
		http.Error(w, "try again", http.StatusServiceUnavailable)
	case !sameBody:
		http.Error(w, "the key was used for another request", http.StatusUnprocessableEntity)
	case status == nil:
		http.Error(w, "the first request has not been answered", http.StatusConflict)
	default:
		w.WriteHeader(*status)
		_, _ = w.Write(response) // fails only if the client has gone
	}
}

// A recorder keeps a copy of the answer that it passes on.
type recorder struct {
	http.ResponseWriter
	status int
	body   []byte
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(p []byte) (int, error) {
	r.body = append(r.body, p...)
	return r.ResponseWriter.Write(p)
}
