package schema

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// isMapped reports whether a field shows that its struct is meant for gorm or bun.
func isMapped(f digest.RecordField) bool {
	tag := reflect.StructTag(f.Tag)
	return tag.Get("gorm") != "" || tag.Get("bun") != "" || isGormModel(f.Type) ||
		f.Type == "github.com/uptrace/bun/schema:BaseModel"
}

func isGormModel(s digest.Symbol) bool {
	return s == "gorm.io/gorm:Model" || s == "github.com/jinzhu/gorm:Model"
}

// settings are the options in a field's tags. The keys are in lower case and have
// no underscores, which makes the spellings of gorm's two versions one.
type settings [][2]string

func parseSettings(tag string) settings {
	var all settings
	add := func(option string) {
		key, value, _ := strings.Cut(strings.TrimSpace(option), ":")
		all = append(all, [2]string{strings.ToLower(strings.ReplaceAll(key, "_", "")), value})
	}
	tags := reflect.StructTag(tag)
	for option := range strings.SplitSeq(tags.Get("gorm")+";"+tags.Get("sql"), ";") {
		add(option)
	}
	for i, option := range strings.Split(tags.Get("bun"), ",") {
		if i == 0 && option != "" && option != "-" && !strings.Contains(option, ":") {
			option = "column:" + option
		}
		add(option)
	}
	return all
}

func (s settings) get(keys ...string) (value string, ok bool) {
	for _, pair := range s {
		if slices.Contains(keys, pair[0]) {
			return pair[1], true
		}
	}
	return "", false
}

func (s settings) isOn(keys ...string) bool {
	value, ok := s.get(keys...)
	return ok && !strings.EqualFold(value, "false")
}

// A tagReader collects the columns and indexes of one model.
type tagReader struct {
	*models
	table   string // from bun's tag
	columns []edit
	fieldOf map[string]string
	numbers map[string]bool // the columns that gorm would count up if they were the only key
	primary []string
	indexes []*taggedIndex
}

type taggedIndex struct {
	name, where string
	keys        []string
	unique      bool
	at          finding.Position
}

// fields reads the fields of a struct that is embedded in those of outer.
func (r *tagReader) fields(rec record, prefix string, outer []digest.Symbol) {
	if slices.Contains(outer, rec.Symbol) {
		return
	}
	for _, f := range rec.Fields {
		s, at := parseSettings(f.Tag), position(rec.pkg, f.Pos)
		inner, isOwn := r.records[f.Type]
		if _, inProgram := r.dirs[f.Type.Package()]; inProgram &&
			(f.Class == digest.Struct || f.Class == digest.Pointer) {
			isOwn = true
		}
		_, isEncoded := s.get("type", "serializer")
		ignored, isIgnored := s.get("-")
		table, hasTable := s.get("table")
		switch {
		case isIgnored && ignored != "migration", s.isOn("rel", "m2m", "many2many", "scanonly"):
		case f.Embedded && f.Type.Name() == "BaseModel" && !isOwn:
			if !hasTable {
				table, _ = s.get("column")
			}
			r.table = table
		case f.Embedded && isGormModel(f.Type):
			r.column(digest.RecordField{Name: "ID", Class: digest.Number}, nil, prefix, at)
			for _, name := range []string{"CreatedAt", "UpdatedAt", "DeletedAt"} {
				r.column(digest.RecordField{Name: name}, nil, prefix, at)
			}
		case f.Embedded && !isOwn && f.Class != digest.Text && f.Class != digest.Number:
			r.columns = append(r.columns, edit{at: at}) // its tags are out of sight
		case isOwn && (f.Embedded || s.isOn("embedded", "embed")):
			more, _ := s.get("embeddedprefix", "embed")
			r.fields(inner, prefix+more, append(outer, rec.Symbol))
		case isOwn && !isEncoded && !r.scanned[f.Type]: // an association
		default:
			r.column(f, s, prefix, at)
		}
	}
}

func (r *tagReader) column(f digest.RecordField, s settings, prefix string, at finding.Position) {
	name, _ := s.get("column")
	name = strings.ToLower(prefix + cmp.Or(name, ColumnName(f.Name)))
	e := sqltext.Edit{Op: sqltext.AddColumn, Name: name}
	// Only gorm fills in times by a field's name.
	isBun := reflect.StructTag(f.Tag).Get("bun") != "" || r.table != ""
	fills := func(key, field string) bool {
		_, set := s.get(key)
		return s.isOn(key) || !set && !isBun && f.Name == field
	}
	e.Moving = fills("autoupdatetime", "UpdatedAt")
	value, hasDefault := s.get("default")
	typ, _ := s.get("type")
	switch {
	case s.isOn("autoincrement", "identity"), strings.Contains(strings.ToLower(typ), "serial"):
		e.Default.Kind = sqltext.Generated
	case e.Moving, fills("autocreatetime", "CreatedAt"):
		e.Default.Kind = sqltext.Clock
	case hasDefault:
		if e.Default = sqltext.Value(value); e.Default.Kind == sqltext.Column { // gorm needs no quotes
			e.Default = sqltext.Expr{Kind: sqltext.Literal, Text: value}
		}
	}
	if r.fieldOf == nil {
		r.fieldOf, r.numbers = map[string]string{}, map[string]bool{}
	}
	_, saysIncrement := s.get("autoincrement")
	r.columns, r.fieldOf[name] = append(r.columns, edit{e, at}), f.Name
	r.numbers[name] = f.Class == digest.Number && !saysIncrement && !hasDefault && !isBun

	if s.isOn("primarykey", "pk") {
		r.primary = append(r.primary, name)
	}
	if strings.Contains(strings.ToLower(typ), "unique") {
		r.index("unique", "", name, at)
	}
	for _, pair := range s {
		if pair[0] == "unique" && pair[1] != "false" || pair[0] == "uniqueindex" || pair[0] == "index" {
			r.index(pair[0], strings.TrimSuffix(pair[1], "true"), name, at)
		}
	}
}

// index reads an option such as "uniqueIndex:by_order,where:live". Columns that give one name share an index.
func (r *tagReader) index(kind, value, column string, at finding.Position) {
	name, rest, _ := strings.Cut(value, ",")
	var options settings
	for option := range strings.SplitSeq(rest, ",") {
		key, value, _ := strings.Cut(strings.TrimSpace(option), ":")
		options = append(options, [2]string{strings.ToLower(key), value})
	}
	composite, _ := options.get("composite")
	name = strings.ToLower(cmp.Or(name, composite))
	i := slices.IndexFunc(r.indexes, func(index *taggedIndex) bool { return name != "" && index.name == name })
	if i < 0 {
		i, r.indexes = len(r.indexes), append(r.indexes, &taggedIndex{name: name, at: at})
	}
	index := r.indexes[i]
	class, _ := options.get("class")
	where, _ := options.get("where")
	index.unique = index.unique || kind != "index" || options.isOn("unique") || strings.EqualFold(class, "unique")
	index.keys, index.where = append(index.keys, strconv.Quote(column)), cmp.Or(index.where, where)
}

// edits returns what would make the model's table.
func (r *tagReader) edits() []edit {
	all := r.columns
	if _, hasID := r.fieldOf["id"]; hasID && len(r.primary) == 0 {
		r.primary = []string{"id"}
	}
	for i, e := range r.columns {
		if len(r.primary) == 0 || e.Name != r.primary[0] {
			continue
		}
		if r.numbers[e.Name] && (len(r.primary) == 1 || e.Name == "id") {
			all[i].Default.Kind = sqltext.Generated
		}
		all = append(all, edit{sqltext.Edit{Op: sqltext.AddIndex, Columns: r.primary, Primary: true}, e.at})
	}
	for _, index := range r.indexes {
		if index.unique {
			e := sqltext.UniqueIndex(index.keys, index.where)
			e.Name = index.name
			all = append(all, edit{e, index.at})
		}
	}
	return all
}
