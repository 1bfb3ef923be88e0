package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// decodeValue reads the JSON value at the start of text, and returns what follows it.
func decodeValue(text string) (value any, rest string, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, "", err
	}
	if tooDeep(value, MaxDepth) {
		return nil, "", errTooDeep
	}
	return value, text[decoder.InputOffset():], nil
}

func tooDeep(value any, levelsLeft int) bool {
	if levelsLeft < 0 {
		return true
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if tooDeep(item, levelsLeft-1) {
				return true
			}
		}
	case map[string]any:
		for _, item := range value {
			if tooDeep(item, levelsLeft-1) {
				return true
			}
		}
	}
	return false
}

// encodeValue writes JSON as Jupyter does: sorted keys, and < > & as they are.
func encodeValue(value any, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// fields takes the known keys out of a JSON object, so that the unknown ones remain.
// It keeps the first fault.
type fields struct {
	rest map[string]any
	err  error
}

func fieldsOf(value any) *fields {
	object, ok := value.(map[string]any)
	if !ok {
		return &fields{err: errors.New("expected a JSON object")}
	}
	return &fields{rest: object}
}

func (f *fields) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// take removes a key. An absent or null one gives the zero value.
func take[T any](f *fields, key, kind string) T {
	raw := f.rest[key]
	delete(f.rest, key)
	value, ok := raw.(T)
	if !ok && raw != nil {
		f.fail(fmt.Errorf("%q must be %s", key, kind))
	}
	return value
}

func (f *fields) require(key string) {
	if f.rest[key] == nil {
		f.fail(fmt.Errorf("%q is missing", key))
	}
}

func (f *fields) string(key string) string         { return take[string](f, key, "a string") }
func (f *fields) list(key string) []any            { return take[[]any](f, key, "a list") }
func (f *fields) object(key string) map[string]any { return take[map[string]any](f, key, "an object") }

func (f *fields) int(key string) int {
	number := take[json.Number](f, key, "a whole number")
	value, err := number.Int64()
	if number != "" && err != nil {
		f.fail(fmt.Errorf("%q must be a whole number", key))
	}
	return int(value)
}

// strings reads nbformat's multiline string: one string, or a list of them.
func (f *fields) strings(key string) []string {
	raw := take[any](f, key, "")
	list, isList := raw.([]any)
	if !isList && raw != nil {
		list = []any{raw}
	}
	var parts []string
	for _, item := range list {
		part, ok := item.(string)
		if !ok {
			f.fail(fmt.Errorf("%q must be a string or a list of strings", key))
		}
		parts = append(parts, part)
	}
	return parts
}

func (f *fields) text(key string) string { return strings.Join(f.strings(key), "") }

func (f *fields) bundle(key string) Bundle {
	data := fields{rest: f.object(key)}
	bundle := Bundle{}
	for mime, value := range data.rest {
		if !isJSONType(mime) {
			bundle[mime] = data.text(mime)
			continue
		}
		encoded, err := encodeValue(value, "")
		data.fail(err)
		bundle[mime] = string(encoded)
	}
	f.fail(data.err)
	return bundle
}

func (f *fields) attachments() map[string]Bundle {
	files := fields{rest: f.object("attachments")}
	if files.rest == nil {
		return nil
	}
	attachments := map[string]Bundle{}
	for name := range files.rest {
		attachments[name] = files.bundle(name)
	}
	f.fail(files.err)
	return attachments
}

// isJSONType follows the pattern in nbformat's schema, ^application/(.*\+)?json$.
func isJSONType(mime string) bool {
	return mime == "application/json" || strings.HasPrefix(mime, "application/") && strings.HasSuffix(mime, "+json")
}
