package driver

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A Shelf is a folder in which relays lie under their hashes, so that go vet's facts
// need only name them. The zero Shelf takes nothing.
//
// go vet may reuse a fact for as long as the tool's identity stays the same, so the
// folder's name must be a part of that. Then no file is ever removed alone: a shelf
// that is full or damaged gives way to one with a new name, and go vet starts afresh.
type Shelf string

// maxShelved is how many files make a shelf full. Each edit adds one for the edited
// package and one for each package above it.
const maxShelved = 20_000

// OpenShelf returns the shelf in use in the folder root, or the zero Shelf if it
// cannot be written.
func OpenShelf(root string) Shelf {
	shelves, _ := os.ReadDir(root) // sorted by name, and so by age
	if n := len(shelves); n > 0 {
		newest := filepath.Join(root, shelves[n-1].Name())
		if files, err := os.ReadDir(newest); err == nil && len(files) < maxShelved {
			return Shelf(newest)
		}
		for _, old := range shelves[:n-1] { // a run that is under way may still need the last
			_ = os.RemoveAll(filepath.Join(root, old.Name()))
		}
	}
	dir := filepath.Join(root, fmt.Sprintf("%x-%.8s", time.Now().UnixNano(), rand.Text()))
	if os.MkdirAll(dir, 0o700) != nil {
		return ""
	}
	return Shelf(dir)
}

// put returns the file in which r now lies, if it can be written.
func (s Shelf) put(r *relay) (file string, ok bool) {
	var data bytes.Buffer
	if s == "" || gob.NewEncoder(&data).Encode(r) != nil {
		return "", false
	}
	file = filepath.Join(string(s), hashName(data.Bytes()))
	if _, err := os.Stat(file); err == nil {
		return file, true
	}
	temp, err := os.CreateTemp(string(s), "new-")
	if err != nil {
		return "", false
	}
	_, err = temp.Write(data.Bytes())
	if errors.Join(err, temp.Close()) != nil || os.Rename(temp.Name(), file) != nil {
		_ = os.Remove(temp.Name())
		return "", false
	}
	return file, true
}

func unshelve(file string) (*relay, error) {
	r := new(relay)
	data, err := os.ReadFile(file)
	if err == nil && hashName(data) == filepath.Base(file) && gob.NewDecoder(bytes.NewReader(data)).Decode(r) == nil {
		return r, nil
	}
	shelf := filepath.Dir(file)
	_ = os.RemoveAll(shelf)
	return nil, fmt.Errorf("the cache in %s was damaged, and has been removed; run again", shelf)
}

func hashName(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
