package cli

import (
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

// go vet asks for the tool's identity in the user's folder, and then runs it in
// each package's own, which may be in the module cache. All that the two calls
// share is their parent, so the first leaves a note under the parent's process ID
// that says which configuration file holds for the whole run.

// noteLife is longer than any run of go vet.
const noteLife = 24 * time.Hour

func notePrefix() string { return fmt.Sprintf("chargeonce-vet-%d-", os.Getuid()) }

func noteFile() string {
	return filepath.Join(os.TempDir(), fmt.Sprint(notePrefix(), os.Getppid()))
}

func leaveNote(configFile string) error {
	removeOldNotes()
	_ = os.Remove(noteFile()) // that of an earlier process with the same ID
	note, err := os.OpenFile(noteFile(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = note.WriteString(configFile)
	return errors.Join(err, note.Close())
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

// notedConfig returns the settings of the run. If there is no note, as when a
// script stands between go vet and the tool, it looks from the package's folder.
func notedConfig() (*config.Config, error) {
	file, err := os.ReadFile(noteFile())
	if errors.Is(err, fs.ErrNotExist) {
		return driver.FindConfig()
	}
	if err != nil {
		return nil, err
	}
	return config.Read(string(file))
}
