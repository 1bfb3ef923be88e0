package modelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/emnb/emnb/lib/corpus"
)

const damaged = "the model file is damaged or cut short"

// Decode is Load on bytes in memory.
func Decode(data []byte, kind string, settings any) (*File, error) {
	size, err := headerSize(data)
	if err != nil {
		return nil, err
	}
	end := len(data) - checksumSize
	if end < prefixSize+size || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New(damaged)
	}
	var h header
	if err := decodeStrictly(data[prefixSize:prefixSize+size], &h); err != nil {
		return nil, err
	}
	if h.Kind != kind {
		return nil, fmt.Errorf("the file holds a model of kind %q, not %q", h.Kind, kind)
	}
	if err := decodeStrictly(h.Settings, settings); err != nil {
		return nil, err
	}
	f := &File{Kind: kind, Tokenizer: h.Tokenizer, Settings: settings}
	if f.Vocabulary, err = corpus.NewVocabulary(h.Words); err != nil {
		return nil, err
	}
	if f.Arrays, err = decodeArrays(h.Arrays, data[prefixSize+size:end]); err != nil {
		return nil, err
	}
	return f, nil
}

// headerSize checks the fixed bytes at the start of a file.
func headerSize(data []byte) (int, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return 0, errors.New("not an emnb model file")
	}
	if len(data) < prefixSize {
		return 0, errors.New(damaged)
	}
	if v := binary.LittleEndian.Uint32(data[len(magic):]); v != version {
		return 0, fmt.Errorf("the file has format version %d, and this release reads version %d; update emnb", v, version)
	}
	size := binary.LittleEndian.Uint32(data[len(magic)+4:])
	if size > maxHeaderSize {
		return 0, errors.New(tooLarge)
	}
	return int(size), nil
}

// decodeStrictly refuses unknown fields: a setting that was ignored would give other numbers.
func decodeStrictly(text []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return fmt.Errorf("the header is invalid, or from a newer release of emnb: %w", err)
	}
	return nil
}

func decodeArrays(arrays []array, data []byte) (map[string][]float64, error) {
	decoded := map[string][]float64{}
	for _, a := range arrays {
		if _, repeated := decoded[a.Name]; repeated || a.Length < 0 || a.Length > len(data)/8 {
			return nil, errors.New(damaged)
		}
		values := make([]float64, a.Length)
		for i := range values {
			values[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
		}
		decoded[a.Name], data = values, data[8*a.Length:]
	}
	if len(data) > 0 {
		return nil, errors.New(damaged)
	}
	return decoded, nil
}

// Array returns the named array, which must hold length finite numbers, none negative.
func (f *File) Array(name string, length int) ([]float64, error) {
	values := f.Arrays[name]
	if len(values) != length {
		return nil, fmt.Errorf("the array %q has %d numbers, not %d", name, len(values), length)
	}
	for i, v := range values {
		if !(v >= 0) || math.IsInf(v, 1) {
			return nil, fmt.Errorf("number %d of the array %q is %v", i, name, v)
		}
	}
	return values, nil
}
