package digest

import (
	"encoding/binary"
	"errors"
	"reflect"
)

// The encoding is every field in order, as varints, with a length before each
// list and each string spelled only the first time. It has no version, because
// a digest is only ever read by the binary that wrote it.
//
// Instructions, which are most of a digest, are coded by hand, and the rest by
// reflection. Gob is larger and slower, and its bytes depend on what else the
// process has encoded.

// MarshalBinary returns the encoding of p. Equal digests have equal encodings.
func (p *Package) MarshalBinary() ([]byte, error) {
	e := encoder{seen: map[string]int{}}
	e.value(reflect.ValueOf(p).Elem())
	return e.data, nil
}

// UnmarshalBinary is the inverse of MarshalBinary. Empty lists come back nil.
func (p *Package) UnmarshalBinary(data []byte) error {
	decoded, err := Decode(data, func(s string) string { return s })
	if err == nil {
		*p = *decoded
	}
	return err
}

// Decode is UnmarshalBinary, but passes each distinct string through rename.
func Decode(data []byte, rename func(string) string) (*Package, error) {
	p := new(Package)
	d := decoder{data: data, rename: rename}
	d.value(reflect.ValueOf(p).Elem())
	if d.damaged || len(d.data) > 0 {
		return nil, errors.New("damaged digest")
	}
	return p, nil
}

type encoder struct {
	data []byte
	seen map[string]int // strings, numbered from one
}

func (e *encoder) int(n int64) { e.data = binary.AppendVarint(e.data, n) }

func (e *encoder) string(s string) {
	number := e.seen[s]
	e.int(int64(number))
	if number == 0 {
		e.seen[s] = len(e.seen) + 1
		e.int(int64(len(s)))
		e.data = append(e.data, s...)
	}
}

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		e.int(v.Int())
	case v.CanUint():
		e.int(int64(v.Uint()))
	case kind == reflect.Bool && v.Bool():
		e.int(1)
	case kind == reflect.Bool:
		e.int(0)
	case kind == reflect.String:
		e.string(v.String())
	case kind == reflect.Pointer:
		e.value(v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields also describes each field, which is slow
			e.value(v.Field(i))
		}
	case v.Type() == reflect.TypeFor[[]Instr]():
		e.instrs(v.Interface().([]Instr))
	default:
		e.int(int64(v.Len()))
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	}
}

// instrs writes arguments and lines as differences, most of which fit a byte.
func (e *encoder) instrs(list []Instr) {
	e.int(int64(len(list)))
	var line int32
	for i := range list {
		in := &list[i]
		e.int(int64(in.Op))
		e.int(int64(in.Class))
		e.int(int64(in.Flags))
		e.int(int64(in.Index))
		e.int(int64(in.Symbol))
		e.int(int64(in.Text))
		e.int(int64(in.Type))
		e.int(int64(in.Pos.File))
		if in.Pos.File != 0 {
			e.int(int64(in.Pos.Line - line))
			e.int(int64(in.Pos.Column))
			line = in.Pos.Line
		}
		e.int(int64(len(in.Args)))
		for _, arg := range in.Args {
			e.int(int64(Ref(i) - arg))
		}
	}
}

// A decoder yields zeros once it has met damage.
type decoder struct {
	data    []byte
	seen    []string
	rename  func(string) string
	damaged bool
}

func (d *decoder) int() int64 {
	n, size := binary.Varint(d.data)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) fail() { d.data, d.damaged = nil, true }

// length reads the length of a string or list, each of whose elements takes at
// least a byte.
func (d *decoder) length() int {
	n := d.int()
	if n < 0 || n > int64(len(d.data)) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) string() string {
	number := d.int()
	if number < 0 || number > int64(len(d.seen)) {
		d.fail()
		return ""
	}
	if number > 0 {
		return d.seen[number-1]
	}
	n := d.length()
	s := d.rename(string(d.data[:n]))
	d.data, d.seen = d.data[n:], append(d.seen, s)
	return s
}

func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(d.int())
	case v.CanUint():
		v.SetUint(uint64(d.int()))
	case kind == reflect.Bool:
		v.SetBool(d.int() != 0)
	case kind == reflect.String:
		v.SetString(d.string())
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields also describes each field, which is slow
			d.value(v.Field(i))
		}
	case v.Type() == reflect.TypeFor[[]Instr]():
		v.Set(reflect.ValueOf(d.instrs()))
	default:
		n := d.length()
		v.Grow(n)
		v.SetLen(n)
		for i := range n {
			d.value(v.Index(i))
		}
	}
}

func (d *decoder) instrs() []Instr {
	n := d.length()
	if n == 0 {
		return nil
	}
	list := make([]Instr, n)
	var line int32
	for i := range list {
		in := &list[i]
		in.Op = Op(d.int())
		in.Class = Class(d.int())
		in.Flags = Flags(d.int())
		in.Index = int32(d.int())
		in.Symbol = String(d.int())
		in.Text = String(d.int())
		in.Type = String(d.int())
		in.Pos.File = String(d.int())
		if in.Pos.File != 0 {
			line += int32(d.int())
			in.Pos.Line, in.Pos.Column = line, int32(d.int())
		}
		if n := d.length(); n > 0 {
			in.Args = make([]Ref, n)
			for j := range in.Args {
				in.Args[j] = Ref(i) - Ref(d.int())
			}
		}
	}
	return list
}
