package guard

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// document judges a write to a document store as the SQL that would do the same. So
//
//	orders.UpdateOne(ctx, bson.M{"_id": id}, bson.M{"$set": bson.M{"status": "charging"}})
//
// is no claim, for its filter stays true. A write that cannot be read is assumed to be one.
func (s *Simulator) document(f *value.Frame, a *Action, role catalog.Document) {
	if role.Inserts != 0 {
		fields, _, _ := s.values.Inserted(f, a.Call)
		for _, field := range fields { // any of them may have a unique index
			a.keys = append(a.keys, []value.Part{field})
		}
		return
	}
	write, ok := s.values.DocumentWrite(f, a.Call)
	if write.TooLarge {
		a.Effect, a.Kind, a.doubt = Save, 0, &Doubt{a.Call.Site,
			"this write has too many parts to tell whether it is a claim"}
		return
	}
	if a.unread = !ok; a.unread {
		return
	}
	if a.Statement = write.Statement; len(write.Key) > 0 {
		a.keys = [][]value.Part{write.Key}
	}
	a.Statement.Name, a.Statement.Identity = "", nil
	inserts := write.Kind == sqltext.InsertOnce
	switch {
	case write.Collides:
		a.answer = catalog.Refusal
	case inserts && role.Finds && s.values.Option(f, a.Call, catalog.ReturnsNew) != value.Never:
		a.Effect, a.Kind = Upsert, 0
	case inserts && role.Finds:
		a.answer = catalog.Absence
	case !inserts && write.Kind != sqltext.UpdateOnce:
		a.Effect, a.Kind = Save, 0
	}
}

// matched adds that it is the loser of an upsert, and not its winner, who matches a document.
func (fs facts) matched(a *Action, v verdict) facts {
	role, _ := ir.Role[catalog.Document](a.Call)
	results := a.Call.Site.Results()
	if role.Matched == "" || a.Statement.Kind != sqltext.InsertOnce || len(results) == 0 {
		return fs
	}
	p, result := a.Call.Site.Func.Program, results[0]
	count := p.Path(ir.Selector{Name: role.Matched, Owner: result.Type(), Class: digest.Number}, nil)
	known := fact{truth: zero}
	if v == lost {
		known = fact{truth: nonzero, text: "1"}
	}
	return fs.put(p, slot{result.Ref, count}, binding{fact: known})
}

// documentKeys returns the ways in which two writes of a document collide, if the code shows them.
func (a *Action) documentKeys(f *value.Frame) (keys [][]operand) {
	for _, parts := range a.keys {
		var key []operand
		for _, part := range parts {
			given := value.Operand{Frame: f, At: a.Call.Site, Value: part.Of, Part: part.Path}
			key = append(key, operand{Operand: given})
		}
		keys = append(keys, key)
	}
	return keys
}
