package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/driver"
)

// A vetNote goes from one call of the tool to the others.
//
// go vet asks for the tool's identity in the user's folder, and then runs it in
// each package's own, which may be in the module cache. All that the two calls
// share is their parent, so the first leaves a note under the parent's process ID
// that says what holds for the whole run. go vet offers no other way: it forwards
// only the flags that the user typed, and gives the first call none.
type vetNote struct {
	Config string // the file, or "" for none
	Shelf  driver.Shelf
}

// noteLife is longer than any run of go vet.
const noteLife = 24 * time.Hour

func notePrefix() string { return fmt.Sprintf("chargeonce-vet-%d-", os.Getuid()) }

func noteFile() string {
	return filepath.Join(os.TempDir(), fmt.Sprint(notePrefix(), os.Getppid()))
}

func (n vetNote) leave() error {
	removeOldNotes()
	_ = os.Remove(noteFile()) // that of an earlier process with the same ID
	note, err := os.OpenFile(noteFile(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(note).Encode(n), note.Close())
}

func removeOldNotes() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), notePrefix()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > noteLife {
			_ = os.Remove(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
}

// readVetNote returns the note of the run. If there is none, as when a script stands
// between go vet and the tool, it looks for the settings from the package's folder.
func readVetNote() (vetNote, error) {
	var note vetNote
	data, err := os.ReadFile(noteFile())
	if errors.Is(err, fs.ErrNotExist) {
		dir, err := os.Getwd()
		return vetNote{Config: config.Locate(dir, "")}, err
	} else if err != nil {
		return note, err
	}
	err = json.Unmarshal(data, &note)
	return note, err
}
