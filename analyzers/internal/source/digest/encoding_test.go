package digest

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
)

// fill sets every field under v to something other than zero, so that a field
// that the encoding forgets fails the round trip.
func fill(v reflect.Value, random *rand.Rand) {
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(int64(int32(random.Uint32())>>random.IntN(32) | 1))
	case v.CanUint():
		v.SetUint(random.Uint64() | 1)
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString("é\x00" + strconv.Itoa(random.IntN(20)))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, random)
		}
	default:
		n := 1 + random.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(v.Index(i), random)
		}
	}
}

func randomPackage(seed uint64) *Package {
	p := new(Package)
	fill(reflect.ValueOf(p).Elem(), rand.New(rand.NewPCG(seed, 0)))
	return p
}

func marshal(t testing.TB, p *Package) []byte {
	t.Helper()
	data, err := p.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEncodingKeepsEveryField(t *testing.T) {
	packages := []*Package{
		{},
		{Strings: []string{""}, Funcs: []*Func{{}, {Instrs: []Instr{{}, {Pos: Pos{1, 7, 2}}, {}, {Pos: Pos{1, 3, 0}}}}}},
	}
	for seed := range uint64(50) {
		packages = append(packages, randomPackage(seed))
	}
	for _, want := range packages {
		data := marshal(t, want)
		got := randomPackage(99)
		if err := got.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v\nwant %+v", got, want)
		}
		if !bytes.Equal(marshal(t, got), data) {
			t.Fatalf("equal digests have different encodings: %+v", want)
		}
	}
}

func TestTruncatedEncodingIsRefused(t *testing.T) {
	data := marshal(t, randomPackage(1))
	for _, n := range []int{0, len(data) / 2, len(data) - 1} {
		if new(Package).UnmarshalBinary(data[:n]) == nil {
			t.Errorf("accepted the first %d of %d bytes", n, len(data))
		}
	}
}

func TestRenameLeavesOutNoString(t *testing.T) {
	p := randomPackage(1)
	p.Rename(func(string) string { return "renamed" })
	if data := marshal(t, p); bytes.Contains(data, []byte("é\x00")) {
		t.Errorf("some string is as it was: %q", data)
	}
}
