package digest

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"reflect"
)

// fields is a Package without its methods, which gob would call again.
type fields Package

// MarshalBinary returns the encoding of p. It has no version, because a digest is only
// ever read by the binary that wrote it.
func (p *Package) MarshalBinary() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode((*fields)(p))
	return data.Bytes(), err
}

// UnmarshalBinary is the inverse of MarshalBinary. Empty lists come back nil.
func (p *Package) UnmarshalBinary(data []byte) error {
	*p = Package{}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode((*fields)(p)); err != nil {
		return fmt.Errorf("damaged digest: %w", err)
	}
	return nil
}

// Rename passes each string of p through a function.
func (p *Package) Rename(rename func(string) string) { renameIn(reflect.ValueOf(p), rename) }

func renameIn(v reflect.Value, rename func(string) string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(rename(v.String()))
	case reflect.Pointer:
		renameIn(v.Elem(), rename)
	case reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields also describes each field, which is slow
			renameIn(v.Field(i), rename)
		}
	case reflect.Slice:
		// Instructions and blocks are most of a digest, and hold only numbers.
		if t := v.Type(); t == reflect.TypeFor[[]Instr]() || t == reflect.TypeFor[[]Block]() {
			return
		}
		for i := range v.Len() {
			renameIn(v.Index(i), rename)
		}
	}
}
