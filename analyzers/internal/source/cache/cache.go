// Package cache keeps bytes between runs, in the go command's own on-disk
// format, which checks every entry against its hash and needs no lock.
//
// The cache only ever saves time. Whatever goes wrong with it is a miss, so no
// method returns an error, and a nil *Cache is one that holds nothing.
package cache

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"sync"

	gocache "github.com/rogpeppe/go-internal/cache"
)

// A Cache is a folder of entries. It is safe for use by many goroutines and
// many processes, and it never returns what another binary has put.
type Cache struct {
	// The folder is opened on first use, so that a run that needs nothing from
	// it pays nothing.
	open func() (*store, error)
}

type store struct {
	*gocache.Cache
	binary Key
}

// Default returns the cache in the folder that CHARGEONCE_CACHE names, or else
// under the user's cache folder. It returns nil if the variable is "off".
func Default() *Cache {
	switch dir := os.Getenv("CHARGEONCE_CACHE"); dir {
	case "off":
		return nil
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		return New(filepath.Join(base, "chargeonce"))
	default:
		return New(dir)
	}
}

// New returns the cache in dir, which need not exist yet.
func New(dir string) *Cache { return newCache(dir, os.Executable) }

func newCache(dir string, executable func() (string, error)) *Cache {
	return &Cache{open: sync.OnceValues(func() (*store, error) {
		name, err := executable()
		if err != nil {
			return nil, err
		}
		binary, err := hashFile(name)
		if err != nil {
			return nil, err
		}
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
		entries, err := gocache.Open(dir)
		if err != nil {
			return nil, err
		}
		// Once a day at most, this drops the entries unused for five days. If it
		// fails, the folder is read-only and cannot grow.
		_ = entries.Trim()
		return &store{entries, binary}, nil
	})}
}

// Get returns the bytes that were put under key, if they are there and intact.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	s, err := c.open()
	if err != nil {
		return nil, false
	}
	data, _, err := s.GetBytes(s.id(key))
	return data, err == nil
}

// Put keeps data under key, if it can.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil {
		return
	}
	if s, err := c.open(); err == nil {
		_ = s.PutBytes(s.id(key), data) // a failure is a later miss
	}
}

func (s *store) id(key Key) gocache.ActionID {
	return gocache.ActionID(NewHash().Keys(s.binary, key).Sum())
}

func hashFile(name string) (Key, error) {
	f, err := os.Open(name)
	if err != nil {
		return Key{}, err
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return Key{}, err
	}
	return Key(h.Sum(nil)), nil
}
