package value

// An originSet keeps origins in the order in which they were found.
type originSet struct {
	list []Origin
	has  map[identity]bool // only once list is long
	cut  bool              // it has the origin that stands for the rest
}

const shortList = 8

// MaxOrigins is how many origins a value may have. One that is Unknown stands for the
// rest, apart from the ingredients, which decide a verdict and are few.
const MaxOrigins = 4096

func (s *originSet) add(o Origin) {
	if s.cut && o.Kind != Ingredient || o.Mode&Volatile != 0 && !o.mayVary() {
		return
	}
	id := o.identity()
	if s.has == nil {
		for i := range s.list {
			if s.list[i].identity() == id {
				return
			}
		}
		if len(s.list) >= shortList {
			s.has = map[identity]bool{}
			for i := range s.list {
				s.has[s.list[i].identity()] = true
			}
		}
	}
	if s.has != nil {
		if s.has[id] {
			return
		}
		s.has[id] = true
	}
	if len(s.list) >= MaxOrigins && o.Kind != Ingredient {
		o.Kind, s.cut = Unknown, true
	}
	s.list = append(s.list, o)
}

func (s *originSet) addAll(origins []Origin, then *Trail) {
	for _, o := range origins {
		if o.Mode&bare == 0 {
			o.Trail = o.Trail.then(then)
		}
		s.add(o)
	}
}
