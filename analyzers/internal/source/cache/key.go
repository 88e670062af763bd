package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
)

// A Key is the hash of everything that an entry depends on, other than the
// running binary, which the cache adds.
type Key [sha256.Size]byte

// A Hash makes a Key from a sequence of values. Lengths are hashed too, so
// moving a boundary between values changes the key.
type Hash struct{ state hash.Hash }

// NewHash returns the hash of an empty sequence.
func NewHash() Hash { return Hash{sha256.New()} }

// Bytes adds data to h, and returns h.
func (h Hash) Bytes(data []byte) Hash {
	h.length(len(data))
	h.state.Write(data)
	return h
}

// Strings adds a list of strings to h, and returns h.
func (h Hash) Strings(list ...string) Hash {
	h.length(len(list))
	for _, s := range list {
		h.Bytes([]byte(s))
	}
	return h
}

// Keys adds a list of keys to h, and returns h.
func (h Hash) Keys(list ...Key) Hash {
	h.length(len(list))
	for i := range list {
		h.state.Write(list[i][:])
	}
	return h
}

// Sum returns the key of what has been added.
func (h Hash) Sum() Key { return Key(h.state.Sum(nil)) }

func (h Hash) length(n int) { h.state.Write(binary.AppendUvarint(nil, uint64(n))) }
