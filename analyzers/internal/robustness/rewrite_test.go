package robustness

import (
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A style is a set of rewrites, none of which changes what a program means.
type style struct {
	moves    map[part][]move // outermost first
	inverted bool            // conditions are tested the other way, with the branches swapped
	renamed  bool
	crlf     bool
	noise    *noise
}

// A part is a piece of a program that can be made a function.
type part string

const (
	scopeBody   part = "scope's body"
	attemptBody part = "attempt"
	keyValue    part = "key"
	afterKey    part = "code after the key"
	guardTest   part = "guard"
	afterGuard  part = "code after the guard"
	paramsValue part = "params"
	stripeCall  part = "call"
)

// A move takes some code elsewhere, and leaves a call of it.
type move string

const (
	toFunction      move = "function"
	toPackage       move = "package"
	toInterface     move = "interface"
	toClosure       move = "closure"
	toCallback      move = "callback"
	toFunctionValue move = "function variable"
	toStructParam   move = "struct parameter"
	toMethod        move = "method"
	toMethodValue   move = "method value"
	toEmbedded      move = "embedded interface"
	toGeneric       move = "shared generic callback"
	toGoroutine     move = "goroutine"
)

func randomStyle(random *rand.Rand, moves int) style {
	s := style{
		moves:    map[part][]move{},
		inverted: pick(random, true, false),
		renamed:  pick(random, true, false),
		crlf:     pick(random, true, false),
	}
	for range moves {
		p := pick(random, scopeBody, attemptBody, keyValue, afterKey, guardTest, afterGuard, paramsValue, stripeCall)
		s.moves[p] = append(s.moves[p], pick(random, toFunction, toPackage, toInterface, toClosure, toCallback,
			toFunctionValue, toStructParam, toMethod, toMethodValue, toEmbedded, toGeneric, toGoroutine))
	}
	return s
}

func (s style) String() string {
	text := fmt.Sprintf("inverted: %t; renamed: %t; CRLF: %t", s.inverted, s.renamed, s.crlf)
	if s.noise != nil {
		text += "; " + s.noise.String()
	}
	for _, p := range slices.Sorted(maps.Keys(s.moves)) {
		text += fmt.Sprintf("; %s: %q", p, s.moves[p])
	}
	return text
}

// movable returns body with the moves that the style has for a part.
func (b *builder) movable(p part, body fragment) fragment {
	if len(b.moves[p]) == 0 {
		return body
	}
	return func(at place) string {
		return b.conclude(at, "$err := "+b.moved(b.moves[p], at.inFunction(), "error", body))
	}
}

var ownName = regexp.MustCompile(`\$[A-Za-z]\w*`)

// moved makes body a function with the given results, and returns a call of it.
func (b *builder) moved(moves []move, at place, results string, body fragment) string {
	b.serial++
	serial := strconv.Itoa(b.serial)
	step, typ := "$Step"+serial, "$Work"+serial
	if moves[0] == toPackage {
		at.pkg = "$part" + serial
	}
	var code string
	if len(moves) > 1 {
		code = "return " + b.moved(moves[1:], at, results, body)
	} else {
		code = body(at)
	}

	mentioned := ownName.FindAllString(code, -1)
	needed := slices.DeleteFunc(slices.Clone(at.variables), func(v variable) bool {
		return !slices.Contains(mentioned, v.name)
	})
	r := routine{pkg: at.pkg, serial: serial, parameters: needed, results: results, code: code}
	signature, arguments := r.signature(), r.arguments()

	switch moves[0] {
	case toFunction:
		b.declare(at.pkg, "func "+step+signature+" {", code, "}")
	case toPackage:
		b.declare(at.pkg, "func "+step+signature+" {", code, "}")
		return at.pkg + "." + step + arguments
	case toFunctionValue:
		b.declare(at.pkg, "var "+step+" = func"+signature+" {", code, "}")
	case toInterface, toEmbedded:
		// Every program has a method of this name, so only the wiring tells them apart.
		b.declare(at.pkg, "type "+step+" interface {", "$Do"+signature, "}")
		b.declare(at.pkg, "type "+typ+" struct{}")
		b.declare(at.pkg, "func ("+typ+") $Do"+signature+" {", code, "}")
		value := typ + "{}"
		if moves[0] == toEmbedded {
			b.declare(at.pkg, "type $Outer"+serial+" struct{ "+step+" }")
			value = "&$Outer" + serial + "{" + value + "}"
		}
		b.declare(at.pkg, "func $New"+serial+"() "+step+" { return "+value+" }")
		return "$New" + serial + "().$Do" + arguments
	case toDecorated, toFx, toDig:
		return b.decorated(moves[0], r)
	case toBus:
		return b.subscribed(r)
	case toClosure:
		return lines("func() "+results+" {", code, "}()")
	case toGeneric:
		return lines(fmt.Sprintf("plumbing.Call%d(func() %s {", 1+strings.Count(results, ","), results), code, "})")
	case toGoroutine:
		names, named := "$first", "($first "+results+")"
		if first, second, ok := strings.Cut(strings.Trim(results, "()"), ", "); ok {
			names, named = "$first, $second", "($first "+first+", $second "+second+")"
		}
		return lines("func() "+named+" {", "var $group sync.WaitGroup",
			"$group.Go(func() {", names+" = func() "+results+" {", code, "}()", "})",
			"$group.Wait()", "return", "}()")
	case toCallback:
		b.declareRunner(at.pkg, step, results)
		return lines(step+"(func() "+results+" {", code, "})")
	case toStructParam:
		literal, unpack := b.declareCarrier(at.pkg, typ, needed)
		b.declare(at.pkg, "func "+step+"($in "+typ+") "+results+" {", unpack, code, "}")
		return step + "(" + literal + ")"
	case toMethod, toMethodValue:
		literal, unpack := b.declareCarrier(at.pkg, typ, needed)
		b.declare(at.pkg, "func ($in *"+typ+") $Do() "+results+" {", unpack, code, "}")
		if moves[0] == toMethodValue {
			b.declareRunner(at.pkg, step, results)
			return step + "((&" + literal + ").$Do)"
		}
		return "(&" + literal + ").$Do()"
	}
	return step + arguments
}

func (b *builder) declareRunner(pkg, name, results string) {
	b.declare(pkg, "func "+name+"($work func() "+results+") "+results+" { return $work() }")
	b.crowdRunner(pkg, name, results)
}

// declareCarrier declares a struct that holds the variables beside a random
// value, which must not spoil them. It returns code to fill it and to unpack $in.
func (b *builder) declareCarrier(pkg, typ string, variables []variable) (literal, unpack string) {
	b.declare(pkg, "type "+typ+" struct {", "$trace string", joinEach(variables, "\n", func(v variable) string {
		return v.name + " " + v.typ
	}), "}")
	b.crowdCarrier(pkg, typ, variables)
	literal = typ + "{$trace: rand.Text(), " + joinEach(variables, ", ", func(v variable) string {
		return v.name + ": " + v.name
	}) + "}"
	return literal, joinEach(variables, "\n", func(v variable) string { return v.name + " := $in." + v.name })
}

// files spells the names, and returns one file for each package.
func (b *builder) files(folder string) tree {
	spell := func(name string) string { return name[1:] }
	if b.renamed {
		spell = misleadingNames()
	}
	packages := slices.Sorted(maps.Keys(b.declarations))
	known := libraries()
	known[plumbing] = modulePath + "/" + plumbing
	for _, pkg := range packages {
		known[spell(pkg)] = modulePath + "/" + folder + "/" + spell(pkg)
	}
	files := tree{}
	for _, pkg := range packages {
		name := spell(pkg)
		text := goFile(name, ownName.ReplaceAllStringFunc(strings.Join(b.declarations[pkg], "\n\n"), spell), known)
		// Loading reports what does not parse.
		if tidy, err := format.Source([]byte(text)); err == nil {
			text = string(tidy)
		}
		if b.crlf {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		files[folder+"/"+name+"/"+name+".go"] = text
	}
	return files
}

// misleadingNames returns a spelling that suggests roles at random. Where the
// code is visible, no name may decide anything.
func misleadingNames() func(string) string {
	words := strings.Fields("Nonce Claim Attempt TryLock Random Retry Handle Now Acquire Tx Reserve")
	spelled := map[string]string{}
	return func(name string) string {
		if spelled[name] == "" {
			word := words[len(spelled)%len(words)] + strconv.Itoa(len(spelled))
			if !token.IsExported(name[1:]) {
				word = strings.ToLower(word)
			}
			spelled[name] = word
		}
		return spelled[name]
	}
}
