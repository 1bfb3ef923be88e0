package grade

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/progress"
)

// The results of a check. One is not run when its cell failed first, or the submission lacks it.
const (
	pass   = "pass"
	fail   = "fail"
	notRun = "not run"
)

// Sheet has a row for each submission and a column for each check that any of them ran.
type Sheet struct {
	checks []string
	rows   []row
}

type row struct {
	report  *batch.Report
	results map[string]string
}

// NewSheet matches checks by name. A name that repeats in a notebook gets a number.
func NewSheet(reports []*batch.Report) Sheet {
	var sheet Sheet
	for _, report := range reports {
		results, repeats := map[string]string{}, map[string]int{}
		column := 0
		for _, check := range report.Checks {
			name := check.Name
			if repeats[name]++; repeats[name] > 1 {
				name = fmt.Sprintf("%s (%d)", name, repeats[name])
			}
			if results[name] = fail; check.OK {
				results[name] = pass
			}
			// A new check goes after the one that preceded it, which keeps the notebook's order.
			if known := slices.Index(sheet.checks, name); known >= 0 {
				column = known + 1
			} else {
				sheet.checks = slices.Insert(sheet.checks, column, name)
				column++
			}
		}
		sheet.rows = append(sheet.rows, row{report, results})
	}
	return sheet
}

func (r row) result(check string) string {
	if result, ok := r.results[check]; ok {
		return result
	}
	return notRun
}

// problem is the first line of the first failure.
func (r row) problem() string {
	if len(r.report.Errors) == 0 {
		return ""
	}
	line, _, _ := strings.Cut(r.report.Errors[0], "\n")
	return line
}

// CSV has the columns submission, ok, passed, checks, one for each check, and problem.
func (s Sheet) CSV() []byte {
	records := [][]string{slices.Concat([]string{"submission", "ok", "passed", "checks"}, s.checks, []string{"problem"})}
	for _, r := range s.rows {
		record := []string{r.report.Path, strconv.FormatBool(r.report.OK), strconv.Itoa(r.report.Passed()), strconv.Itoa(len(s.checks))}
		for _, check := range s.checks {
			record = append(record, r.result(check))
		}
		records = append(records, append(record, r.problem()))
	}
	for _, record := range records {
		for i, field := range record {
			// A spreadsheet would run such a field as a formula.
			if strings.IndexAny(field, "=+-@\t\r") == 0 {
				record[i] = "'" + field
			}
		}
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(records) // a buffer takes every write
	return out.Bytes()
}

// SpreadsheetCSV adds the byte order mark without which Excel garbles names beyond ASCII.
func (s Sheet) SpreadsheetCSV() []byte {
	data := s.CSV()
	if utf8.RuneCount(data) == len(data) {
		return data
	}
	return append([]byte("\ufeff"), data...)
}

// Text is the sheet for a terminal, with the checks numbered and named below it.
func (s Sheet) Text() string {
	const heading = "submission"
	nameWidth := len(heading)
	for _, r := range s.rows {
		nameWidth = max(nameWidth, runewidth.StringWidth(progress.Printable(r.report.Path)))
	}
	marks := map[string]string{pass: "✓", fail: "✗", notRun: "-"}
	markWidth := len(strconv.Itoa(len(s.checks))) + 1

	var out strings.Builder
	fmt.Fprintf(&out, "%-*s %8s ", nameWidth, heading, "passed")
	for i := range s.checks {
		fmt.Fprintf(&out, "%*d", markWidth, i+1)
	}
	for _, r := range s.rows {
		score := fmt.Sprintf("%d/%d", r.report.Passed(), len(s.checks))
		fmt.Fprintf(&out, "\n%s %8s ", runewidth.FillRight(progress.Printable(r.report.Path), nameWidth), score)
		for _, check := range s.checks {
			fmt.Fprintf(&out, "%*s", markWidth, marks[r.result(check)])
		}
	}
	out.WriteString("\n\n✓ passed, ✗ failed, - not run\n")
	for i, check := range s.checks {
		fmt.Fprintf(&out, "%*d  %s\n", markWidth, i+1, progress.Printable(check))
	}
	separator := "\n"
	for _, r := range s.rows {
		if problem := r.problem(); problem != "" {
			out.WriteString(separator + progress.Printable(problem) + "\n")
			separator = ""
		}
	}
	return out.String()
}
