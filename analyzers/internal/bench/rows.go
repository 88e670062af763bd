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

// allRows has the cold row first, since it leaves the build cache warm.
func allRows() []row {
	return []row{
		{"cold", (*bench).cold},
		{"first", (*bench).first},
		{"again", (*bench).again},
		{"edit", (*bench).edited},
		{"revision", (*bench).sinceRevision},
		{"nostripe", (*bench).withoutStripe},
		{"vet", (*bench).asVetTool},
		{"scale", (*bench).scale},
		{"checkerscale", (*bench).checkerScale},
		{"vetscale", (*bench).vetScale},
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
	staticcheck, err := b.staticcheck(ctx)
	if err != nil {
		return nil, err
	}
	c, err := b.medians(b.after(ctx, b.empty(buildCache, toolCache)), b.chargeonce(b.subject), staticcheck)
	if err != nil {
		return nil, err
	}
	return []line{{"Empty build cache", c[0].cpu, c[1].cpu, "s", "staticcheck", 1.0 / 40}}, nil
}

func (b *bench) first(ctx context.Context) ([]line, error) {
	staticcheck, err := b.staticcheck(ctx)
	if err != nil {
		return nil, err
	}
	if !b.skips(staticcheck) { // chargeonce reads nothing that is compiled
		if err := b.compile(ctx, b.subject, false); err != nil {
			return nil, err
		}
	}
	c, err := b.medians(b.after(ctx, b.empty(toolCache)), b.chargeonce(b.subject), staticcheck)
	if err != nil {
		return nil, err
	}
	return []line{
		{"Warm build cache, first run", c[0].cpu, c[1].cpu, "s", "staticcheck", 1.0 / 10},
		{"Peak memory of that run", c[0].memory, c[1].memory, "MB", "staticcheck", 1},
	}, nil
}

func (b *bench) again(ctx context.Context) ([]line, error) {
	return b.rerun(ctx, "Again, nothing changed", 0.5, b.empty())
}

func (b *bench) edited(ctx context.Context) ([]line, error) {
	e, err := b.chooseEdit(ctx)
	if err != nil {
		return nil, err
	}
	note("editing %s in %s", e.function, e.file)
	lines, err := b.rerun(ctx, "Again, after editing one function", 0.25, e.apply)
	return lines, errors.Join(err, e.undo())
}

// rerun times runs that each follow the same tool's last, and one change.
func (b *bench) rerun(ctx context.Context, situation string, target float64, change func() error) ([]line, error) {
	staticcheck, err := b.staticcheck(ctx)
	if err != nil {
		return nil, err
	}
	c, err := b.medians(func(t tool) (cost, error) {
		if _, err := b.once(ctx, t); err != nil {
			return cost{}, err
		}
		return b.after(ctx, change)(t)
	}, b.chargeonce(b.subject), staticcheck)
	if err != nil {
		return nil, err
	}
	return []line{{situation, c[0].cpu, c[1].cpu, "s", "staticcheck", target}}, nil
}

// sinceRevision times the check of a pull request that changes one line.
func (b *bench) sinceRevision(ctx context.Context) ([]line, error) {
	for _, args := range [][]string{
		{"git", "init", "-q"},
		{"git", "add", "-A"},
		{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-q", "--allow-empty", "-m", "base"},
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
	compared := b.chargeonce(b.subject)
	compared.name += " -new-from-rev"
	compared.args = append(compared.args, "-new-from-rev=HEAD")
	c, err := b.medians(b.after(ctx, b.empty(toolCache)), compared, b.chargeonce(b.subject))
	if err := errors.Join(err, e.undo()); err != nil {
		return nil, err
	}
	return []line{{"`-new-from-rev` on a one-line change", c[0].cpu, c[1].cpu, "s", "a plain first run", 1.5}}, nil
}

func (b *bench) withoutStripe(ctx context.Context) ([]line, error) {
	dir, err := b.generate(ctx, shape{packages: 10 * b.packages, graph: wide})
	if err != nil {
		return nil, err
	}
	goList := tool{name: "go list", peer: true, dir: dir, args: []string{"go", "list", "-deps", "./..."}}
	if _, err := b.once(ctx, goList); err != nil { // the first run indexes the standard library
		return nil, err
	}
	c, err := b.medians(b.after(ctx, b.empty(toolCache)), b.chargeonce(dir), goList)
	if err != nil {
		return nil, err
	}
	return []line{{"A module without stripe-go", c[0].cpu, c[1].cpu, "s", "`go list -deps`", 1.5}}, nil
}

func (b *bench) asVetTool(ctx context.Context) ([]line, error) {
	if err := b.compile(ctx, b.subject, true); err != nil {
		return nil, err
	}
	c, err := b.medians(b.firstVet(ctx), b.vet(b.subject, true), b.vet(b.subject, false))
	if err != nil {
		return nil, err
	}
	return []line{{"As a vet tool, first run", c[0].cpu, c[1].cpu, "s", "`go vet`", 1.1}}, nil
}

func (b *bench) scale(ctx context.Context) ([]line, error) {
	return b.tenfold(ctx, func(dirs []string, name, peer string) ([]line, error) {
		c, err := b.medians(b.after(ctx, b.empty(toolCache)), b.chargeonce(dirs[0]), b.chargeonce(dirs[1]))
		if err != nil {
			return nil, err
		}
		return growth(name, peer, c), nil
	})
}

// checkerScale stands for the drivers that run in one process, golangci-lint among them.
func (b *bench) checkerScale(ctx context.Context) ([]line, error) {
	return b.tenfold(ctx, func(dirs []string, name, peer string) ([]line, error) {
		c, err := b.medians(b.after(ctx, b.empty()), b.checker(dirs[0]), b.checker(dirs[1]))
		if err != nil {
			return nil, err
		}
		return growth(name+", singlechecker", peer, c), nil
	})
}

func (b *bench) vetScale(ctx context.Context) ([]line, error) {
	// What go vet keeps of the dependencies is no part of the user's facts.
	bare, err := b.generate(ctx, shape{graph: wide, stripe: true})
	if err != nil {
		return nil, err
	}
	if err := b.compile(ctx, bare, false); err != nil {
		return nil, err
	}
	dependencies, err := b.firstVet(ctx)(b.vet(bare, true))
	if err != nil {
		return nil, err
	}
	return b.tenfold(ctx, func(dirs []string, name, peer string) ([]line, error) {
		for _, dir := range dirs {
			if err := b.compile(ctx, dir, false); err != nil {
				return nil, err
			}
		}
		c, err := b.medians(b.firstVet(ctx), b.vet(dirs[0], true), b.vet(dirs[1], true))
		if err != nil {
			return nil, err
		}
		name += ", vet tool"
		facts := line{name + ", facts", c[1].kept - dependencies.kept, c[0].kept - dependencies.kept, "MB", peer, 12}
		return append(growth(name, peer, c), facts), nil
	})
}

// tenfold compares a small module with one ten times its size, for each shape.
func (b *bench) tenfold(ctx context.Context, compare func(dirs []string, name, peer string) ([]line, error)) ([]line, error) {
	var lines []line
	for _, g := range b.graphs {
		small := shape{packages: b.packages, graph: graph(g), stripe: true}
		large := shape{packages: 10 * b.packages, graph: graph(g), stripe: true}
		var dirs []string
		for _, s := range []shape{small, large} {
			dir, err := b.generate(ctx, s)
			if err != nil {
				return lines, err
			}
			dirs = append(dirs, dir)
		}
		more, err := compare(dirs, fmt.Sprintf("%d packages, %s", large.packages, g), fmt.Sprint(small.packages, " packages"))
		if err != nil {
			return lines, err
		}
		lines = append(lines, more...)
	}
	return lines, nil
}

func growth(name, peer string, c []cost) []line {
	return []line{
		{name + ", time", c[1].cpu, c[0].cpu, "s", peer, 12},
		{name + ", memory", c[1].memory, c[0].memory, "MB", peer, 12},
	}
}
