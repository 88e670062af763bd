package flow

import "slices"

// An originSet keeps origins in the order in which they were found.
type originSet struct {
	list []Origin
	has  map[identity]bool // only once list is long
	full bool
}

const (
	shortList = 8
	// maxOrigins is how many origins a search keeps, unless it is Thorough. One
	// Unknown stands for the rest.
	maxOrigins = 96
)

func (s *originSet) add(o Origin) {
	if s.full {
		return
	}
	id := o.identity()
	if o.Frame != nil && o.Frame.detached && o.Kind != Ingredient && o.Kind != Counter && o.Kind != Made && o.Mode&Derived != 0 {
		id = identity{kind: o.Kind} // all callers together have thousands, and one says as much
	} else if len(s.list) <= shortList && slices.ContainsFunc(s.list, func(old Origin) bool { return old.identity() == id }) {
		return
	}
	if s.has == nil && (len(s.list) >= shortList || id.instr == nil) {
		s.has = map[identity]bool{}
		for i := range s.list {
			s.has[s.list[i].identity()] = true
		}
	}
	if s.has != nil {
		if s.has[id] {
			return
		}
		s.has[id] = true
	}
	if len(s.list) == maxOrigins && o.Mode&Thorough == 0 {
		o.Kind, s.full = Unknown, true
	}
	s.list = append(s.list, o)
}

func (s *originSet) addAll(origins []Origin, then *Trail) {
	for _, o := range origins {
		o.Trail = o.Trail.then(then)
		s.add(o)
	}
}
