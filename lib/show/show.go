// Package show displays values in a notebook: tables, formulas, Markdown,
// sliders, progress and displays that change in place.
//
// The same program shows rich output on emnb's kernel and on GoNB, and plain
// text anywhere else. Text that comes from data is never read as markup or maths.
package show

import (
	"fmt"
	"os"
	"reflect"
	"strconv"
)

// Rich is a value that knows how to display itself. The bundle maps a MIME type
// to text (base64 for image/png), and always has text/plain.
//
// A Rich value that could not be made also has a method DisplayError() error.
// Displaying it ends the cell with that error.
type Rich interface {
	MIMEBundle() map[string]string
}

// Value displays each value: a [Rich] one by its bundle, a matrix as a table,
// and any other as fmt.Print would.
func Value(values ...any) {
	for _, v := range values {
		send(frame{Data: Bundle(v)})
	}
}

// Bundle returns the forms in which [Value] displays v.
func Bundle(v any) map[string]string {
	if r := reflect.ValueOf(v); r.Kind() == reflect.Pointer && r.IsNil() {
		return plain("<nil>")
	}
	if broken, ok := v.(interface{ DisplayError() error }); ok {
		NoError(broken.DisplayError())
	}
	switch v := v.(type) {
	case Rich:
		return v.MIMEBundle()
	case matrix:
		return matrixTable(v).MIMEBundle()
	}
	return plain(fmt.Sprint(v))
}

func plain(text string) map[string]string {
	return map[string]string{"text/plain": text}
}

// matrix is the part of gonum's mat.Matrix that a display needs.
type matrix interface {
	Dims() (rows, columns int)
	At(row, column int) float64
}

// matrixTable shows the top left corner of m.
func matrixTable(m matrix) Table {
	const maxRows, maxColumns = 20, 12
	rows, columns := m.Dims()
	t := Table{Header: []string{""}, Note: fmt.Sprintf("%d × %d", rows, columns)}
	if rows > maxRows || columns > maxColumns {
		rows, columns = min(rows, maxRows), min(columns, maxColumns)
		t.Note += fmt.Sprintf(", of which the first %d × %d are shown", rows, columns)
	}
	for j := range columns {
		t.Header = append(t.Header, strconv.Itoa(j))
	}
	for i := range rows {
		row := []any{Bold{i}}
		for j := range columns {
			row = append(row, m.At(i, j))
		}
		t.Add(row...)
	}
	return t
}

// Must returns v, or ends the cell if err is not nil.
func Must[T any](v T, err error) T {
	NoError(err)
	return v
}

// NoError ends the cell if err is not nil.
func NoError(err error) {
	if err != nil {
		Fail(err.Error())
	}
}

// Fail ends the cell, which is to say the program, with a message and exit status 1.
func Fail(message string) {
	if message == "" {
		message = "failed"
	}
	send(frame{Fail: message})
	os.Exit(1)
}
