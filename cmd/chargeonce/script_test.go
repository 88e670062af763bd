package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs the transcripts in testdata/script. Besides the usual commands:
//
//	exits STATUS PROGRAM ARG...   runs a program, which must end with that status
//	module DIR PATH [LINE...]     writes a go.mod that requires stripe-go
//	depend DIR VERSION            requires the module in DIR, through a proxy
//	fork DIR PATH                 writes a fork of stripe-go
//
// $VETTOOL is go vet's flag for the command. No script reaches the network.
func TestScripts(t *testing.T) {
	t.Parallel()
	names := []string{"GOCACHE", "GOMODCACHE", "GOROOT"}
	values := strings.Split(string(output(t, ".", "go", append([]string{"env"}, names...)...)), "\n")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for i, name := range names {
				env.Setenv(name, values[i])
			}
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("GOPROXY", "off")
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("CHARGEONCE_CACHE", os.Getenv("CHARGEONCE_CACHE"))
			env.Setenv("VETTOOL", "-vettool="+tool())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":  exits,
			"depend": depend,
			"fork":   fork,
			"module": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(writeModule(ts.MkAbs(args[0]), args[1], args[2:]...))
			},
		},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
