package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/emnb/emnb/internal/notebook"
	"github.com/emnb/emnb/kernel"
)

// CheckMIME is the type under which a check's display carries its result.
const CheckMIME = "application/vnd.emnb.check+json"

// Report is the result of running one notebook, as `emnb run --json` prints it.
type Report struct {
	Path string `json:"path"`
	OK   bool   `json:"ok"`
	// Cells lists the cells that ran.
	Cells  []CellReport `json:"cells"`
	Checks []Check      `json:"checks"`
	// Errors holds the text of each of Failures.
	Errors   []string `json:"errors,omitempty"`
	Failures []error  `json:"-"`
}

// CellReport says how one cell ran.
type CellReport struct {
	Number       int     `json:"cell"`
	Engine       string  `json:"engine"`
	Milliseconds float64 `json:"ms"`
	OK           bool    `json:"ok"`
}

// Check is the result of one check. Got and Want are numbers or lists of numbers.
type Check struct {
	Name      string          `json:"name"`
	OK        bool            `json:"ok"`
	Got       json.RawMessage `json:"got"`
	Want      json.RawMessage `json:"want"`
	Tolerance json.RawMessage `json:"tolerance"`
}

// NewReport returns the report of a notebook in which nothing has failed yet.
func NewReport(path string) *Report {
	return &Report{Path: path, OK: true, Cells: []CellReport{}, Checks: []Check{}}
}

// Fail records a failure.
func (r *Report) Fail(err error) {
	r.OK = false
	r.Failures = append(r.Failures, err)
	r.Errors = append(r.Errors, err.Error())
}

// Err joins the failures. It is nil when the run succeeded.
func (r *Report) Err() error { return errors.Join(r.Failures...) }

// Passed counts the checks that passed.
func (r *Report) Passed() int {
	passed := 0
	for _, check := range r.Checks {
		if check.OK {
			passed++
		}
	}
	return passed
}

// Summary says in one line how the run went.
func (r *Report) Summary() string {
	verdict, milliseconds := "ok  ", 0.0
	if !r.OK {
		verdict = "FAIL"
	}
	for _, cell := range r.Cells {
		milliseconds += cell.Milliseconds
	}
	if r.OK && len(r.Cells) == 0 {
		return fmt.Sprintf("%s %s: it has no code cell to run", verdict, r.Path)
	}
	return fmt.Sprintf("%s %s: cells run: %d, checks passed: %d of %d, %.1f s",
		verdict, r.Path, len(r.Cells), r.Passed(), len(r.Checks), milliseconds/1000)
}

// ChecksOf returns the checks among a cell's outputs. One that cannot be read counts as failed.
func ChecksOf(cell *notebook.Cell) []Check {
	var checks []Check
	for _, output := range cell.Outputs {
		if record, ok := output.Data[CheckMIME]; ok {
			var check Check
			if err := json.Unmarshal([]byte(record), &check); err != nil {
				check = Check{Name: "a check whose record is damaged"}
			}
			checks = append(checks, check)
		}
	}
	return checks
}

func firstFailed(checks []Check) *Check {
	for _, check := range checks {
		if !check.OK {
			return &check
		}
	}
	return nil
}

// CellError is a failed cell and its place in the file.
type CellError struct {
	Path string
	// Number counts code cells from 1. Line is where the cell starts in a text file, or 0.
	Number, Line int
	Cause        *kernel.Error
}

func (e *CellError) Error() string {
	place := e.Path
	if e.Line > 0 {
		place += fmt.Sprintf(":%d", e.Line)
	}
	if name := fmt.Sprintf("cell %d", e.Number); !strings.HasPrefix(e.Cause.Message, name+",") {
		place += ": " + name
	}
	return place + ": " + strings.Join(e.lines(), "\n")
}

func (e *CellError) Unwrap() error { return e.Cause }

func (e *CellError) lines() []string { return append([]string{e.Cause.Message}, e.Cause.Trace...) }

// output repeats the message in the traceback, which is all that Jupyter shows.
func (e *CellError) output() notebook.Output {
	return notebook.Output{Type: notebook.Error, ErrorName: e.Cause.Name, ErrorValue: e.Cause.Message, Traceback: e.lines()}
}
