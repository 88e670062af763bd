package sqltext

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

func readsClock(ts tokens) bool {
	for rest := range ts.suffixes() {
		if _, ok := clock(rest[:min(2, len(rest))]); ok || rest[0].isNow() {
			return true
		}
	}
	return false
}

// cutsClock reports whether an expression may cut a time to a day or more.
func cutsClock(ts tokens) bool {
	for rest := range ts.suffixes() {
		args := rest.at(1).inner
		switch t := rest[0]; {
		case t.is("date_trunc", "date_part", "extract"):
			if unit(args.at(0).text) >= day {
				return true
			}
		case t.is("to_char", "date_format", "strftime"):
			if !slices.ContainsFunc(args, showsTimeOfDay) {
				return true
			}
		case t.is("date", "current_date", "curdate", "utc_date", "date_bin", "year", "month", "last_day") &&
			!args.at(0).is("interval"):
			if t.is("date", "current_date") || rest.at(1).kind == group {
				return true
			}
		}
	}
	return false
}

func showsTimeOfDay(format token) bool {
	return format.quoted && slices.ContainsFunc([]string{"HH", "hh", "%H", "%h", "%s", "%T", "%f"},
		func(field string) bool { return strings.Contains(format.text, field) })
}

// isNow reports whether t is a keyword that reads the clock, or SQLite's 'now'.
func (t token) isNow() bool {
	return t.is("current_timestamp", "localtimestamp", "current_date") || t.quoted && strings.EqualFold(t.text, "now")
}

// clock reads a call that takes no time and returns the present one.
func clock(ts tokens) (term, bool) {
	isCall := len(ts) == 2 && ts[0].isName() && ts[1].kind == group
	if !isCall && (len(ts) != 1 || !ts[0].isNow() || ts[0].quoted) {
		return term{}, false
	}
	switch ts[0].text {
	case "now", "current_timestamp", "localtimestamp", "clock_timestamp", "statement_timestamp",
		"transaction_timestamp", "utc_timestamp", "sysdate":
		return term{Expr: Expr{Kind: Clock}}, true
	case "current_date", "curdate", "utc_date":
		return term{Expr: Expr{Kind: Date}, grain: day}, true
	case "unix_timestamp", "unixepoch":
		return term{Expr: Expr{Kind: Clock}, grain: time.Second}, len(ts[1].inner) == 0
	}
	return term{}, false
}

// clockTerms reads the functions and casts with which each dialect computes with times.
func clockTerms(ts tokens) ([]term, bool) {
	if t, ok := clock(ts); ok {
		return []term{t}, true
	}
	if moment, _, ok := ts.cut("::", "date"); ok && !hasOperator(ts) {
		return dated(terms(moment)), true
	}
	if len(ts) != 2 || ts[0].kind != word || ts[1].kind != group {
		return nil, false
	}
	args := ts[1].inner.split(",")
	switch function := ts[0].text; {
	case len(args) == 2 && ts[0].is("date_add", "adddate", "date_sub", "subdate"):
		return append(counted(terms(args[0]), day), signed(terms(args[1]), strings.Contains(function, "sub"))...), true
	case len(args) == 3 && function == "timestampadd":
		return append(terms(args[2]), scaled(expression(args[1]), unit(args[0].at(0).text))), true
	case len(args) == 3 && function == "timestampdiff":
		return counted(append(terms(args[2]), signed(terms(args[1]), true)...), unit(args[0].at(0).text)), true
	case len(args) == 2 && ts[0].is("age", "datediff"):
		return counted(append(terms(args[0]), signed(terms(args[1]), true)...), day), true
	case function == "age":
		return append(signed(terms(args[0]), true), term{Expr: Expr{Kind: Date}}), true
	case function == "extract" && args[0].startsWith("epoch", "from"):
		return counted(terms(args[0][2:]), time.Second), true
	case function == "cast" && args[0].has("as", "date"):
		return dated(terms(args[0].until("as"))), true
	case len(args) > 1 && function == "date_trunc" && unit(args[0].at(0).text) >= day:
		return dated(terms(args[1])), true
	case len(args) > 1 && function == "date_trunc":
		return terms(args[1]), true
	case len(args) > 1 && function == "strftime" && showsTimeOfDay(args[0].at(0)):
		return counted(modified(args[1:]), time.Second), true
	case ts[0].is("unix_timestamp", "unixepoch", "datetime"):
		return counted(modified(args), time.Second), true
	case function == "julianday":
		return counted(modified(args), day), true
	case function == "date":
		return dated(modified(args)), true
	}
	return nil, false
}

// modified reads SQLite's time and modifiers, as in datetime('now', '-23 hours').
func modified(args []tokens) []term {
	all := []term{{Expr: Expr{Kind: Clock}}}
	if first := args[0].at(0); len(args[0]) > 0 && (!first.quoted || !first.isNow()) {
		all = terms(args[0])
	}
	for _, modifier := range args[1:] {
		switch text := strings.ToLower(modifier.at(0).text); {
		case strings.HasPrefix(text, "start of"):
			all = dated(all)
		case !slices.Contains([]string{"utc", "localtime", "unixepoch", "subsec", "subsecond", "auto"}, text):
			all = append(all, spelled(modifier))
		}
	}
	return all
}

// counted notes that a number beside these terms counts in grain.
func counted(all []term, grain time.Duration) []term {
	for i := range all {
		all[i].grain = grain
	}
	return all
}

// dated cuts the clock among the terms to a date.
func dated(all []term) []term {
	for i, t := range all {
		if t.Kind == Clock {
			all[i].Kind, all[i].grain = Date, day
		}
	}
	return all
}

// span reads a length of time:
//
//	interval '23 hours'    INTERVAL 23 HOUR    '23h'::interval
//	$1 * interval '1 second'    ($1 || ' hours')::interval    make_interval(mins => $1)
func span(ts tokens) (term, bool) {
	if factor, other, ok := ts.cut("*"); ok {
		if !other.mentions("interval") {
			factor, other = other, factor
		}
		if other.has("*") || factor.has("*") || !other.mentions("interval") {
			return term{}, false
		}
		length, ok := span(other.bare())
		if length.Vague {
			return scaled(Expr{}, 0), ok
		}
		return scaled(expression(factor), length.Offset), ok
	}
	last := ts.at(len(ts) - 1)
	switch args := ts.at(1).inner; {
	case ts.startsWith("interval") && len(ts) > 2 && last.kind == word && unit(last.text) != 0:
		return scaled(expression(ts[1:len(ts)-1]), unit(last.text)), true
	case ts.startsWith("interval") && len(ts) > 1:
		return spelled(ts[1:]), true
	case last.is("interval") && ts.at(len(ts)-2).is("::"):
		return spelled(ts[:len(ts)-2]), true
	case len(ts) == 2 && ts[0].is("cast") && args.has("as", "interval"):
		return spelled(args.until("as")), true
	case len(ts) == 2 && ts[0].is("make_interval"):
		var sum term
		for _, arg := range args.split(",") {
			if _, count, named := arg.cut("=>"); named {
				sum.add(scaled(expression(count), unit(arg.at(0).text)))
			} else {
				sum.add(scaled(Expr{}, 0))
			}
		}
		sum.span = true
		return sum, true
	}
	return term{}, false
}

// spelled reads a length of time that is written as a string, or put together as one.
func spelled(ts tokens) term {
	parts := core(ts).split("||")
	sign := 1.0
	if first := parts[0].at(0); len(parts) > 1 && first.quoted && (first.text == "-" || first.text == "+") {
		sign, _ = strconv.ParseFloat(first.text+"1", 64)
		parts = parts[1:]
	}
	count := expression(parts[0])
	if len(parts) == 2 {
		return scaled(count, times(sign, unit(strings.TrimSpace(parts[1].at(0).text))))
	}
	if length, ok := duration(count.Text); ok && len(parts) == 1 && count.Kind == Literal {
		return term{Expr: Expr{Offset: length}, span: true}
	}
	if len(parts) == 1 && count.Kind == Bound {
		return scaled(count, time.Nanosecond)
	}
	return scaled(Expr{}, 0)
}

// duration parses "1 day 2 hours", "-23h" and "00:05:00".
func duration(text string) (sum time.Duration, ok bool) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		rest := strings.TrimLeft(text, "+-0123456789.:")
		number := text[:len(text)-len(rest)]
		rest = strings.TrimSpace(rest)
		word := rest[:strings.IndexAny(rest+" ", " +-0123456789")]
		grain := unit(word)
		if word == "" && strings.Contains(number, ":") {
			grain = time.Hour
		} else if word == "" {
			grain = time.Second
		}
		for field := range strings.SplitSeq(number, ":") {
			n, err := strconv.ParseFloat(field, 64)
			if err != nil || grain == 0 {
				return 0, false
			}
			sum, grain, ok = sum+times(n, grain), grain/60, true
		}
		text = rest[len(word):]
	}
	return sum, ok
}

// times multiplies, and stops at a century so that sums do not overflow.
func times(n float64, unit time.Duration) time.Duration {
	const century = float64(100 * 365 * day)
	return time.Duration(max(-century, min(century, n*float64(unit))))
}

// unit returns the length of a unit of time, or 0 if word names none.
func unit(word string) time.Duration {
	switch word = strings.ToLower(word); strings.TrimSuffix(word, "s") {
	case "microsecond", "u":
		return time.Microsecond
	case "millisecond", "msec":
		return time.Millisecond
	case "second", "sec":
		return time.Second
	case "minute", "min":
		return time.Minute
	case "hour", "hr", "h":
		return time.Hour
	case "day", "d":
		return day
	case "week", "w":
		return 7 * day
	case "month", "mon":
		return 30 * day
	case "quarter":
		return 90 * day
	case "year", "yr", "y":
		return 365 * day
	}
	return map[string]time.Duration{"ms": time.Millisecond, "s": time.Second, "m": time.Minute}[word]
}
