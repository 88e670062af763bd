package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// options hold the command line.
type options struct {
	verb string   // "" for a check
	args []string // the package patterns, the rules to explain, or why's line

	dir        string // absolute, once parsed
	configFile string
	tags       string
	format     string
	version    bool

	failOn        string
	switches      []ruleSwitch
	baseline      string
	writeBaseline string
	newFromRev    string
	fix, diff     bool

	allWrites bool
}

type ruleSwitch struct {
	name string
	on   bool
}

// flags returns the flags of o's verb, which usage describes.
func (o *options) flags() *flag.FlagSet {
	set := flag.NewFlagSet("chargeonce", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	if o.verb == "explain" {
		return set
	}
	set.StringVar(&o.dir, "C", "", "")
	set.StringVar(&o.configFile, "config", "", "")
	set.StringVar(&o.tags, "tags", "", "")
	if o.verb == "why" {
		return set
	}
	set.StringVar(&o.format, "format", "text", "")
	if o.verb == "audit" {
		set.BoolVar(&o.allWrites, "all", false, "")
		return set
	}
	set.BoolVar(&o.version, "version", false, "")
	set.StringVar(&o.failOn, "fail-on", "error", "")
	set.Func("enable", "", func(list string) error { return o.addSwitches(list, true) })
	set.Func("disable", "", func(list string) error { return o.addSwitches(list, false) })
	set.Func("baseline", "", required(&o.baseline))
	set.Func("write-baseline", "", required(&o.writeBaseline))
	set.Func("new-from-rev", "", required(&o.newFromRev))
	set.BoolVar(&o.fix, "fix", false, "")
	set.BoolVar(&o.diff, "diff", false, "")
	return set
}

// required sets a flag whose empty value, as from an unset shell variable, would
// change what the run means.
func required(into *string) func(string) error {
	return func(value string) error {
		if value == "" {
			return errors.New("it is empty")
		}
		*into = value
		return nil
	}
}

func (o *options) addSwitches(list string, on bool) error {
	for name := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ',' || c == ' ' }) {
		if err := rule.CheckName(name); err != nil {
			return err
		}
		o.switches = append(o.switches, ruleSwitch{name, on})
	}
	return nil
}

func isVerb(arg string) bool {
	return slices.Contains([]string{"audit", "why", "explain", "help"}, arg)
}

// parse reads the arguments. Flags may come after packages, and as with the go
// command, -C may come before the verb.
func (o *options) parse(args []string) error {
	at := 0
	if len(args) > 0 && strings.HasPrefix(args[0], "-C=") {
		at = 1
	} else if len(args) > 0 && args[0] == "-C" {
		at = 2
	}
	if at < len(args) && isVerb(args[at]) {
		o.verb = args[at]
		args = slices.Concat(args[:at], args[at+1:])
	}

	for set := o.flags(); len(args) > 0; {
		if err := set.Parse(args); err != nil {
			return fmt.Errorf("%w (see chargeonce -h)", err)
		}
		if args = set.Args(); len(args) > 0 {
			o.args, args = append(o.args, args[0]), args[1:]
		}
	}
	if err := o.validate(); err != nil {
		return err
	}

	dir, err := filepath.Abs(o.dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("-C: there is no folder %s", o.dir)
	}
	o.dir = dir
	return nil
}

func (o *options) validate() error {
	if o.verb != "" {
		return nil
	}
	switch {
	case slices.ContainsFunc(o.args, isVerb):
		verb := o.args[slices.IndexFunc(o.args, isVerb)]
		return fmt.Errorf("%s must come before the flags; for a package of that name, write ./%[1]s", verb)
	case !slices.Contains([]string{"error", "warning", "never"}, o.failOn):
		return fmt.Errorf("-fail-on: want error, warning or never, not %q", o.failOn)
	case o.writeBaseline != "" && (o.baseline != "" || o.newFromRev != "" || o.fix || o.diff):
		return errors.New("-write-baseline records every finding, " +
			"so it cannot go with -baseline, -new-from-rev, -fix or -diff")
	case o.diff && o.format != "text":
		return errors.New("-diff prints a patch in place of the report, so it cannot go with -format")
	}
	return nil
}

// config returns the settings of the file, under those of the flags.
func (o *options) config() (*config.Config, error) {
	c, err := config.Find(o.dir, o.configFile)
	if bad, ok := errors.AsType[*config.Error](err); ok {
		bad.File = o.relative(bad.File)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range o.switches {
		config.Switch(c, s.name, s.on)
	}
	return c, nil
}

// absolute resolves a file's name from the folder that the command runs in.
func (o *options) absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(o.dir, name)
}

func (o *options) relative(file string) string { return report.Relative(o.dir, file) }

// pickFormat returns the one of formats that -format names.
func pickFormat[F any](want string, formats []F, name func(F) string) (F, error) {
	var names []string
	for _, f := range formats {
		if name(f) == want {
			return f, nil
		}
		names = append(names, name(f))
	}
	var none F
	return none, fmt.Errorf("-format: unknown format %q; the formats are %s", want, strings.Join(names, ", "))
}
