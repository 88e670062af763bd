package load

import (
	"cmp"
	"go/token"
	"os"
)

// A source is one Go file of a package.
type source struct {
	name string
	text []byte
	outline
	qualifiers map[string]*pkg // the imports, by the name that the file uses
	dotted     []*pkg
}

// readTexts reads the files of p, and does no more. They are read once, so that a file
// saved during the run cannot get a digest kept under the key of its earlier text.
func (p *pkg) readTexts() error {
	if p.sources != nil {
		return nil
	}
	sources := make([]source, len(p.names))
	for i, name := range p.names {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		sources[i] = source{name: name, text: text}
	}
	p.sources = sources
	return nil
}

// read returns the files of p, with their outlines.
func (p *pkg) read() ([]source, error) {
	err := p.readTexts()
	for i := range p.sources {
		s := &p.sources[i]
		if s.qualifiers != nil {
			continue
		}
		s.outline, s.qualifiers = outlineOf(s.text), map[string]*pkg{}
		for _, spec := range s.imports {
			switch q := p.resolve(spec.path); {
			case q == nil || spec.name == "_":
			case spec.name == ".":
				s.dotted = append(s.dotted, q)
			default:
				s.qualifiers[cmp.Or(spec.name, q.Name)] = q
			}
		}
	}
	return p.sources, err
}

// mentions yields each name that a part of s may refer to, with the import that
// would declare it, or nil for the package of s. It knows nothing of scopes, so
// it yields too much, never too little.
func (s *source) mentions(part []byte, yield func(from *pkg, name []byte)) {
	l := newLexer(part)
	var qualifier *pkg
	selector := false
	for t := l.next(); t != token.EOF; t = l.next() {
		switch {
		case t != token.IDENT:
		case !selector:
			qualifier = s.qualifiers[string(l.text())]
			yield(nil, l.text())
			for _, q := range s.dotted {
				yield(q, l.text())
			}
		case qualifier != nil:
			yield(qualifier, l.text())
			qualifier = nil
		}
		selector = t == token.PERIOD
	}
}
