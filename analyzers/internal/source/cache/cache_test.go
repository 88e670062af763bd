package cache

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

var (
	key   = NewHash().Strings("key").Sum()
	value = bytes.Repeat([]byte("value"), 1000)
)

// openAs returns the cache in dir as a binary with the given content sees it.
func openAs(t *testing.T, dir, binary string) *Cache {
	name := filepath.Join(t.TempDir(), "binary")
	must(t, os.WriteFile(name, []byte(binary), 0o666))
	return newCache(dir, func() (string, error) { return name, nil })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, c *Cache, hit bool) {
	t.Helper()
	if got, ok := c.Get(key); ok != hit || ok && !bytes.Equal(got, value) {
		t.Errorf("got %d bytes, %v; want a hit: %v", len(got), ok, hit)
	}
}

// entries returns the files of the entries in dir.
func entries(t *testing.T, dir string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "??", "*"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no entries: %v", err)
	}
	return names
}

func TestEntriesBelongToOneBinary(t *testing.T) {
	dir := t.TempDir()
	openAs(t, dir, "old").Put(key, value)
	expect(t, openAs(t, dir, "old"), true)
	expect(t, openAs(t, dir, "new"), false)

	unknown := newCache(dir, func() (string, error) { return "", errors.ErrUnsupported })
	unknown.Put(key, value)
	expect(t, unknown, false)
}

func TestEnvironment(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("CHARGEONCE_CACHE", "off")
	Default().Put(key, value)
	expect(t, Default(), false)

	dir := filepath.Join(t.TempDir(), "not", "yet")
	t.Setenv("CHARGEONCE_CACHE", dir)
	Default().Put(key, value)
	expect(t, New(dir), true)

	t.Setenv("CHARGEONCE_CACHE", "")
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	Default().Put(key, value)
	base, err := os.UserCacheDir()
	must(t, err)
	expect(t, New(filepath.Join(base, "chargeonce")), true)
}

// A kill in mid-write leaves a file absent, empty or cut short.
func TestDamageIsAMissAndHeals(t *testing.T) {
	dir := t.TempDir()
	c := openAs(t, dir, "")
	c.Put(key, value)
	for _, name := range entries(t, dir) {
		whole, err := os.ReadFile(name)
		must(t, err)
		flipped := bytes.Clone(whole)
		flipped[100] ^= 1
		for _, damaged := range [][]byte{
			nil, {}, whole[:len(whole)/2], whole[:len(whole)-1], flipped, append(bytes.Clone(whole), 0),
		} {
			must(t, os.Remove(name))
			if damaged != nil {
				must(t, os.WriteFile(name, damaged, 0o666))
			}
			expect(t, c, false)
			c.Put(key, value)
			expect(t, c, true)
		}
	}
}

func TestReadersNeverSeeHalfAnEntry(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for range 4 {
		c := openAs(t, dir, "")
		runs.Go(func() {
			for i := range 50 {
				key := NewHash().Bytes([]byte{byte(i)}).Sum()
				want := bytes.Repeat(key[:], 4000)
				if got, ok := c.Get(key); ok && !bytes.Equal(got, want) {
					t.Errorf("entry %d is wrong", i)
				}
				c.Put(key, want)
			}
		})
	}
	runs.Wait()
}

func TestUnusableFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o666))
	c := openAs(t, filepath.Join(file, "cache"), "")
	c.Put(key, value)
	expect(t, c, false)
}

func TestReadOnlyFolderStillServes(t *testing.T) {
	dir := t.TempDir()
	openAs(t, dir, "").Put(key, value)
	must(t, os.Remove(filepath.Join(dir, "trim.txt")))
	folders, err := filepath.Glob(filepath.Join(dir, "??"))
	must(t, err)
	for _, folder := range append(folders, dir) {
		must(t, os.Chmod(folder, 0o500))
		t.Cleanup(func() { must(t, os.Chmod(folder, 0o700)) })
	}
	if os.WriteFile(filepath.Join(dir, "probe"), nil, 0o666) == nil {
		t.Skip("this user can write to a read-only folder")
	}
	c := openAs(t, dir, "")
	c.Put(Key{}, value)
	if _, ok := c.Get(Key{}); ok {
		t.Error("an entry was written")
	}
	expect(t, c, true)
}

func TestUnusedEntriesAreDropped(t *testing.T) {
	for days, kept := range map[int]bool{4: true, 6: false} {
		dir := t.TempDir()
		openAs(t, dir, "").Put(key, value)
		then := time.Now().AddDate(0, 0, -days)
		for _, name := range entries(t, dir) {
			must(t, os.Chtimes(name, then, then))
		}
		must(t, os.Remove(filepath.Join(dir, "trim.txt")))
		expect(t, openAs(t, dir, ""), kept)
	}
}

func TestHashKeepsBoundaries(t *testing.T) {
	seen := map[Key]bool{}
	for i, h := range []Hash{
		NewHash(),
		NewHash().Strings("ab"),
		NewHash().Strings("a", "b"),
		NewHash().Strings("ab", ""),
		NewHash().Strings("a").Strings("b"),
		NewHash().Keys(key, Key{}),
		NewHash().Keys(Key{}, key),
	} {
		if seen[h.Sum()] {
			t.Errorf("hash %d repeats an earlier one", i)
		}
		seen[h.Sum()] = true
	}
}
