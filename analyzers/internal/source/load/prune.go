package load

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A nameSet holds package-level names.
type nameSet map[string]bool

// needs holds the names that are wanted of each of some packages.
type needs map[*pkg]nameSet

func (n needs) add(p *pkg, name []byte) {
	if n[p] == nil {
		n[p] = nameSet{}
	}
	if !n[p][string(name)] { // unlike storing, looking up makes no string
		n[p][string(name)] = true
	}
}

// prune returns the source of a package that declares the wanted names just as
// p does, and only what else that takes: whatever they mention, and the methods
// of each type. It also returns what that package needs of its imports.
func prune(p *pkg, sources []source, wanted nameSet) ([][]byte, needs) {
	type place struct {
		file *source
		decl *decl
	}
	unseen := map[string][]place{}
	aliases := nameSet{}
	for i := range sources {
		s := &sources[i]
		for j := range s.decls {
			d := &s.decls[j]
			for _, name := range d.names {
				unseen[string(name)] = append(unseen[string(name)], place{s, d})
				if d.alias {
					aliases[string(name)] = true
				}
			}
		}
	}

	var queue []place
	want := func(name []byte) {
		if places, ok := unseen[string(name)]; ok {
			queue = append(queue, places...)
			delete(unseen, string(name))
		}
	}
	for name := range wanted {
		want([]byte(name))
	}
	for name := range aliases {
		// A method declared on an alias belongs to a type of another name.
		if slices.ContainsFunc(unseen[name], func(at place) bool { return at.decl.method }) {
			want([]byte(name))
		}
	}

	kept := map[*decl]bool{}
	foreign := needs{}
	for len(queue) > 0 {
		at := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if kept[at.decl] {
			continue
		}
		kept[at.decl] = true
		at.file.mentions(at.decl.text, func(from *pkg, name []byte) {
			if from == nil {
				want(name)
			} else {
				foreign.add(from, name)
			}
		})
	}

	var files [][]byte
	for i := range sources {
		if text := sources[i].excerpt(p, kept, foreign); text != nil {
			files = append(files, text)
		}
	}
	return files, foreign
}

// excerpt returns a file with the kept declarations of s, or nil if it has none.
func (s *source) excerpt(p *pkg, kept map[*decl]bool, foreign needs) []byte {
	var text []byte
	for i := range s.decls {
		if d := &s.decls[i]; kept[d] {
			if text == nil {
				text = s.header(p, foreign)
			}
			text = d.appendTo(text)
		}
	}
	return text
}

func (s *source) header(p *pkg, foreign needs) []byte {
	text := fmt.Appendf(nil, "package %s\n", cmp.Or(p.Name, "unnamed"))
	for _, spec := range s.imports {
		if spec.path == "C" || foreign[p.resolve(spec.path)] != nil {
			text = fmt.Appendf(text, "import %s %q\n", spec.name, spec.path)
		}
	}
	return text
}

// merge adds other to n.
func (n needs) merge(other needs) {
	for p, names := range other {
		if n[p] == nil {
			n[p] = nameSet{}
		}
		maps.Copy(n[p], names)
	}
}
