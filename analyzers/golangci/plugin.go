// Package golangci registers the suite as the golangci-lint module plugin
// "chargeonce". Import it for that effect alone; see docs/drivers.md.
package golangci

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/driver"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

func init() { register.Plugin(driver.Name, newPlugin) }

type plugin struct{ config *config.Config }

// newPlugin takes the inline settings, or if there are none, .chargeonce.yml.
func newPlugin(settings any) (register.LinterPlugin, error) {
	inline, err := register.DecodeSettings[config.Config](settings)
	if err != nil {
		return nil, err
	}
	if reflect.ValueOf(inline).IsZero() {
		found, err := driver.FindConfig()
		return plugin{found}, err
	}
	if err := config.Validate(&inline); err != nil {
		return nil, fmt.Errorf("settings: %w", err)
	}
	inline.Dir, err = os.Getwd()
	return plugin{&inline}, err
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	// golangci-lint keys its cache by the analyzers' names, and knows nothing of
	// our file or of migrations. The engine reports nothing, so its name can carry both.
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	migrations, err := config.SchemaFiles(p.config, dir)
	if err != nil {
		return nil, err
	}
	shared := driver.New(func() (*config.Config, error) { return p.config, nil })
	shared.Name += config.Stamp(p.config) + migrations.Stamp()

	all := suite.Analyzers(shared)
	for _, a := range all {
		run := a.Run
		a.Run = func(pass *analysis.Pass) (any, error) {
			flat := *pass
			flat.Report = func(d analysis.Diagnostic) { pass.Report(flatten(pass.Fset, a.Name, d)) }
			return run(&flat)
		}
	}
	return append(all, shared), nil
}

// flatten moves the details, the advice and the trace into the message, since
// golangci-lint would make an issue of each. It names the rule by itself.
func flatten(fset *token.FileSet, rule string, d analysis.Diagnostic) analysis.Diagnostic {
	d.Message = strings.TrimSuffix(d.Message, " ("+rule+")")
	notes, trace := driver.SplitRelated(d)
	for _, note := range notes {
		d.Message += "; " + note.Message
		if at := fset.Position(note.Pos); note.Pos != d.Pos {
			d.Message += fmt.Sprintf(" (%s:%d)", filepath.Base(at.Filename), at.Line)
		}
	}
	var steps []string
	for _, step := range trace {
		at := fset.Position(step.Pos)
		steps = append(steps, fmt.Sprintf("%s:%d %s", filepath.Base(at.Filename), at.Line, step.Message))
	}
	if len(steps) > 0 {
		d.Message += " [path: " + strings.Join(steps, " -> ") + "]"
	}
	d.Related = nil
	return d
}
