package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A cost is what a run took, in seconds and megabytes.
type cost struct {
	clock  float64
	cpu    float64 // with that of the programs that it started
	memory float64 // of the largest process
	kept   float64 // added to the build cache, by go vet
}

// once times one run. A run that did not do the whole job is an error, since its
// time would mean nothing.
func (b *bench) once(ctx context.Context, t tool) (cost, error) {
	cmd := b.command(ctx, t.dir, t.args...)
	start := time.Now()
	out, err := output(cmd)
	clock := time.Since(start).Seconds()
	state := cmd.ProcessState
	if err != nil && (state == nil || t.findings == 0 || state.ExitCode() != t.findings) {
		return cost{}, err
	}
	if t.trouble != "" && bytes.Contains(out, []byte(t.trouble)) {
		return cost{}, fmt.Errorf("%s could not load the module: its output says %q", t.name, t.trouble)
	}
	c := cost{clock: clock, cpu: (state.UserTime() + state.SystemTime()).Seconds(), memory: peakMemory(state)}
	note("%s: %.2f s, %.2f s CPU, %.0f MB", t.name, c.clock, c.cpu, c.memory)
	return c, nil
}

func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.CombinedOutput()
	if err != nil {
		return out, fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, out[max(0, len(out)-2000):])
	}
	return out, nil
}

// medians times each tool. The tools take turns, so that a busy spell on the machine
// falls on all of them, and all end in the last round, so that the caches are left as
// the last tool made them.
func (b *bench) medians(timeOne func(tool) (cost, error), tools ...tool) ([]cost, error) {
	samples := make([][]cost, len(tools))
	for left := max(b.runs, b.slowRuns); left > 0; left-- {
		for i, t := range tools {
			if left > b.runsOf(t) {
				continue
			}
			c, err := timeOne(t)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], c)
		}
	}
	costs := make([]cost, len(tools))
	for i, s := range samples {
		costs[i] = cost{median(s, clockTime), median(s, cpuTime), median(s, memory), median(s, kept)}
	}
	return costs, nil
}

func (b *bench) runsOf(t tool) int {
	switch {
	case t.peer && b.alone:
		return 0
	case t.slow:
		return b.slowRuns
	}
	return b.runs
}

// afresh returns a way to time a tool with its own cache empty.
func (b *bench) afresh(ctx context.Context) func(tool) (cost, error) {
	return func(t tool) (cost, error) {
		if t.cache != "" {
			if err := b.empty(t.cache); err != nil {
				return cost{}, err
			}
		}
		return b.once(ctx, t)
	}
}

// firstVet returns a way to time go vet that then takes its results out of the
// build cache again, and leaves what was compiled.
func (b *bench) firstVet(ctx context.Context) func(tool) (cost, error) {
	return func(t tool) (cost, error) {
		before, err := list(b.path(buildCache))
		if err != nil {
			return cost{}, err
		}
		c, failure := b.once(ctx, t)
		gained, err := before.restore(b.path(buildCache))
		c.kept = float64(gained) / 1e6
		return c, errors.Join(failure, err)
	}
}

// A quantity is one part of a cost.
type quantity func(cost) float64

func clockTime(c cost) float64 { return c.clock }
func cpuTime(c cost) float64   { return c.cpu }
func memory(c cost) float64    { return c.memory }
func kept(c cost) float64      { return c.kept }

// median is not a number if nothing was measured.
func median(samples []cost, of quantity) float64 {
	if len(samples) == 0 {
		return math.NaN()
	}
	var values []float64
	for _, c := range samples {
		values = append(values, of(c))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
