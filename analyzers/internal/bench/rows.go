package main

import (
	"context"
	"errors"
	"fmt"
)

// A row is a situation to measure.
type row struct {
	name    string
	measure func(*bench, context.Context) ([]line, error)
}

// allRows is in an order in which nothing is compiled twice: each row leaves the caches
// as the next one needs them.
func allRows() []row {
	return []row{
		{"cold", (*bench).cold},
		{"first", (*bench).first},
		{"again", (*bench).again},
		{"edit", (*bench).edited},
		{"revision", (*bench).sinceRevision},
		{"vet", (*bench).asVetTool},
		{"scale", (*bench).scale},
	}
}

func rowNames() []string {
	var names []string
	for _, r := range allRows() {
		names = append(names, r.name)
	}
	return names
}

func (b *bench) cold(ctx context.Context) ([]line, error) {
	c, err := b.medians(func(t tool) (cost, error) {
		if err := b.empty(buildCache); err != nil {
			return cost{}, err
		}
		return b.afresh(ctx)(t)
	}, b.chargeonce(b.subject), b.staticcheck().slowly())
	if err != nil {
		return nil, err
	}
	return []line{timed("Empty build cache", c[0], c[1], "staticcheck", 1.0/40)}, nil
}

func (b *bench) first(ctx context.Context) ([]line, error) {
	if !b.alone { // chargeonce reads nothing that is compiled
		if err := b.compile(ctx, b.subject, false); err != nil {
			return nil, err
		}
	}
	c, err := b.medians(b.afresh(ctx), b.chargeonce(b.subject), b.staticcheck().slowly())
	if err != nil {
		return nil, err
	}
	return []line{
		timed("Warm build cache, first run", c[0], c[1], "staticcheck", 1.0/10),
		sized("Peak memory of that run", c[0].memory, c[1].memory, "staticcheck", 1),
	}, nil
}

func (b *bench) again(ctx context.Context) ([]line, error) {
	return b.rerun(ctx, "Again, nothing changed", 0.5, b.staticcheck(), func() error { return nil })
}

func (b *bench) edited(ctx context.Context) ([]line, error) {
	e, err := b.chooseEdit(ctx)
	if err != nil {
		return nil, err
	}
	note("editing %s in %s", e.function, e.file)
	lines, err := b.rerun(ctx, "After editing one function on a payment path", 0.25, b.staticcheck().slowly(), e.apply)
	return lines, errors.Join(err, e.undo())
}

// rerun times runs with warm caches, each after one change.
func (b *bench) rerun(
	ctx context.Context, situation string, target float64, peer tool, change func() error,
) ([]line, error) {
	tools := []tool{b.chargeonce(b.subject), peer}
	for _, t := range tools {
		if b.runsOf(t) == 0 {
			continue
		}
		t.name += ", to warm its cache"
		if _, err := b.once(ctx, t); err != nil {
			return nil, err
		}
	}
	c, err := b.medians(func(t tool) (cost, error) {
		if err := change(); err != nil {
			return cost{}, err
		}
		return b.once(ctx, t)
	}, tools...)
	if err != nil {
		return nil, err
	}
	return []line{timed(situation, c[0], c[1], "staticcheck", target)}, nil
}

// sinceRevision times the check of a pull request that changes one line.
func (b *bench) sinceRevision(ctx context.Context) ([]line, error) {
	for _, args := range [][]string{
		{"git", "init", "-q"},
		{"git", "add", "-A"},
		{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--allow-empty", "-qm",
			"base"},
	} {
		if _, err := output(b.command(ctx, b.subject, args...)); err != nil {
			return nil, err
		}
	}
	e, err := b.chooseEdit(ctx)
	if err != nil {
		return nil, err
	}
	if err := e.apply(); err != nil {
		return nil, err
	}
	compared := b.chargeonce(b.subject, "-new-from-rev=HEAD")
	compared.name += " -new-from-rev"
	c, err := b.medians(b.afresh(ctx), compared, b.chargeonce(b.subject))
	if err := errors.Join(err, e.undo()); err != nil {
		return nil, err
	}
	return []line{timed("`-new-from-rev` on a one-line change, empty cache", c[0], c[1], "a plain first run", 1.5)}, nil
}

func (b *bench) asVetTool(ctx context.Context) ([]line, error) {
	if err := b.compile(ctx, b.subject, true); err != nil {
		return nil, err
	}
	c, err := b.medians(b.firstVet(ctx), b.vetTool(b.subject), b.stockVet())
	if err != nil {
		return nil, err
	}
	l := timed("As a vet tool, CPU time", c[0], c[1], "`go vet`", 1.1)
	l.ours, l.theirs = c[0].cpu, c[1].cpu
	return []line{l}, nil
}

// scale compares a chain of packages with one ten times as long, under each driver.
func (b *bench) scale(ctx context.Context) ([]line, error) {
	var lines []line
	for _, g := range []graph{layers, services} {
		more, err := b.tenfold(ctx, g)
		if lines = append(lines, more...); err != nil {
			return lines, err
		}
	}
	return lines, nil
}

func (b *bench) tenfold(ctx context.Context, g graph) ([]line, error) {
	var dirs []string
	for _, packages := range []int{10 * b.packages, b.packages, 1} {
		dir, err := b.generate(ctx, shape{packages, g})
		if err != nil {
			return nil, err
		}
		if err := b.compile(ctx, dir, false); err != nil {
			return nil, err
		}
		dirs = append(dirs, dir)
	}
	name, peer := fmt.Sprintf("A chain of %d %s, ", 10*b.packages, g), fmt.Sprint(b.packages, " ", g)
	var lines []line
	var c []cost
	for _, driver := range []struct {
		name string
		tool func(dir string) tool
		time func(tool) (cost, error)
	}{
		{"the command", func(dir string) tool { return b.chargeonce(dir) }, b.afresh(ctx)},
		{"singlechecker", b.checker, b.afresh(ctx)},
		{"`go vet`", b.vetTool, b.firstVet(ctx)},
	} {
		var err error
		if c, err = b.medians(driver.time, driver.tool(dirs[0]), driver.tool(dirs[1])); err != nil {
			return lines, err
		}
		lines = append(lines, timed(name+driver.name, c[0], c[1], peer, 12))
	}
	// What go vet keeps of the dependencies is no part of the user's facts.
	least, err := b.firstVet(ctx)(b.vetTool(dirs[2]))
	if err != nil {
		return lines, err
	}
	return append(lines, sized("Its facts", c[0].kept-least.kept, c[1].kept-least.kept, peer, 12)), nil
}
