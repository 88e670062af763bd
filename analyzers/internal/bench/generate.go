package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"text/template"
)

//go:embed service.tmpl
var serviceTemplate string

//go:embed layer.tmpl
var layerTemplate string

// A shape describes a generated module: a main package above a chain of others.
type shape struct {
	packages int
	graph    graph
}

// A graph says what the packages of a chain are like.
type graph string

const (
	layers   graph = "layers"   // each has forty functions that call the next, and the last pays
	services graph = "services" // each has a store and handlers, and calls the next; every tenth pays
)

// generate writes a module of the given shape, and returns its folder. It takes
// its requirements, and so its stripe-go, from the module in the working directory.
func (b *bench) generate(ctx context.Context, s shape) (string, error) {
	dir, err := os.MkdirTemp(b.work, fmt.Sprintf("%s-%d-", s.graph, s.packages))
	if err != nil {
		return "", err
	}
	files, err := s.sources()
	if err != nil {
		return "", err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if files[name], err = os.ReadFile(name); err != nil {
			return "", err
		}
	}
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return "", err
		}
		if err := os.WriteFile(name, text, 0o666); err != nil {
			return "", err
		}
	}
	if _, err := output(b.command(ctx, dir, "go", "mod", "edit", "-module=example.com/shop")); err != nil {
		return "", err
	}
	_, err = output(b.command(ctx, dir, "go", "list", "-deps", "./...")) // downloads, outside any timed run
	return dir, err
}

// A unit is what the template is told of one package.
type unit struct {
	Name    string
	Callees []string
	Pays    bool
}

func (s shape) sources() (map[string][]byte, error) {
	text := serviceTemplate
	if s.graph == layers {
		text = layerTemplate
	}
	t, err := template.New("package").Parse(text)
	if err != nil {
		return nil, err
	}
	units := []unit{{Name: "main", Pays: true}}
	for i := range s.packages {
		u := unit{Name: fmt.Sprint("service", i), Pays: i%10 == 0}
		units[i].Callees = []string{u.Name}
		units = append(units, u)
	}
	files := map[string][]byte{}
	for _, u := range units {
		var text bytes.Buffer
		if err := t.Execute(&text, u); err != nil {
			return nil, err
		}
		files[filepath.Join(u.Name, "service.go")] = text.Bytes()
	}
	return files, nil
}
