package audit

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Flow is what holds on the way from one trigger to one call.
type Flow struct {
	Name     string      `json:"name"`
	Trigger  Start       `json:"trigger"`
	Call     Named       `json:"call"`
	Payment  bool        `json:"payment"`
	Caveat   string      `json:"caveat"` // why it is no payment, or why a repeat may do no harm
	Key      Key         `json:"key"`
	Repeat   Answer      `json:"repeat"`
	Race     Answer      `json:"race"`
	Replay   Answer      `json:"replay"`
	Defences []Safeguard `json:"defences"`
	Doubts   []Doubt     `json:"doubts"`
}

// A Start is the place where a flow's trigger is registered.
type Start struct {
	Kind string `json:"kind"`
	Place
}

// An Answer says whether a flow holds against one way to pay twice.
type Answer struct {
	Holds    bool   `json:"holds"`
	Evidence string `json:"evidence"` // seen, assumed or unknown
	Why      string `json:"why"`
}

// A Safeguard is a defence that holds on a flow.
type Safeguard struct {
	Kind     string `json:"kind"`
	Summary  string `json:"summary"`
	Evidence string `json:"evidence"`
	Named
}

// A Doubt is something about a flow that is assumed or unknown.
type Doubt struct {
	Evidence string `json:"evidence"`
	Note     string `json:"note"`
	Place
}

// Worst returns one flow for each trigger and call, payments first and then by
// trigger. Where the pair has several it is the worst, with the worst answer of
// any to each question.
func Worst(flows []*payment.Flow) []*payment.Flow {
	type pair struct {
		call                  finding.Position
		handler, name, stripe string
	}
	index := map[pair]int{}
	var all []*payment.Flow
	for _, f := range flows {
		p := pair{f.Call.Position, f.Trigger.Func, f.Trigger.Name, f.Call.Name}
		i, ok := index[p]
		if !ok {
			index[p], all = len(all), append(all, f)
			continue
		}
		worst, other := *all[i], f
		if CompareRisk(f, all[i]) > 0 {
			worst, other = *f, all[i]
		}
		if other.Call.Payment {
			worst.Race, worst.Replay = worse(worst.Race, other.Race), worse(worst.Replay, other.Replay)
		}
		all[i] = &worst
	}
	slices.SortStableFunc(all, func(a, b *payment.Flow) int {
		if a.Call.Payment != b.Call.Payment {
			return CompareRisk(b, a)
		}
		return cmp.Or(a.Trigger.Position.Compare(b.Trigger.Position), cmp.Compare(a.Trigger.Name, b.Trigger.Name),
			a.Call.Position.Compare(b.Call.Position))
	})
	return all
}

// CompareRisk is positive if a is the more likely of two flows to pay twice.
func CompareRisk(a, b *payment.Flow) int {
	risks := func(f *payment.Flow) []int {
		if !f.Call.Payment {
			return nil
		}
		return []int{risk(f.Repeat), risk(f.Race), risk(f.Replay), -len(f.Defences)}
	}
	return slices.Compare(risks(a), risks(b))
}

// risk ranks answers: it holds, it is assumed to, it is unknown, it does not hold.
func risk(a payment.Answer) int {
	if !a.Holds && a.Evidence != payment.Unknown {
		return int(payment.Unknown) + 1
	}
	return int(a.Evidence)
}

func worse(a, b payment.Answer) payment.Answer {
	if risk(b) > risk(a) {
		return b
	}
	return a
}

func (o origin) flow(f *payment.Flow) Flow {
	answer := func(a payment.Answer) Answer { return Answer{a.Holds, a.Evidence.String(), a.Why} }
	row := Flow{
		Name:     cmp.Or(f.Trigger.Name, f.Call.Func),
		Trigger:  Start{f.Trigger.Kind.String(), o.place(cmp.Or(f.Trigger.Position, f.Call.Position))},
		Call:     Named{f.Call.Name, o.place(f.Call.Position)},
		Payment:  f.Call.Payment,
		Caveat:   f.Call.Caveat,
		Key:      o.keys(f.Key)[0],
		Repeat:   answer(f.Repeat),
		Race:     answer(f.Race),
		Replay:   answer(f.Replay),
		Defences: []Safeguard{},
		Doubts:   []Doubt{},
	}
	for _, d := range f.Defences {
		name := Named{cmp.Or(d.Query, d.Name), o.place(d.Place())}
		row.Defences = append(row.Defences, Safeguard{d.Kind.String(), d.Summary, d.Evidence.String(), name})
	}
	for _, d := range f.Doubts {
		row.Doubts = append(row.Doubts, Doubt{d.Evidence.String(), d.Note, o.place(d.Position)})
	}
	return row
}
