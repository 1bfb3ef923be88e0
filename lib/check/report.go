package check

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/emnb/emnb/lib/show"
)

// A Verdict is the outcome of a check. Only Pass passes.
type Verdict int

const (
	Invalid      Verdict = iota // the check could not be made: bad arguments, or a faulty objective
	Pass                        // the claim is confirmed
	Wrong                       // the claim is refuted
	NotConverged                // the optimiser found nothing to confirm or refute it with
	NotUnique                   // the objective does not single out a maximum
)

func (v Verdict) String() string {
	return [...]string{"invalid", "pass", "wrong", "not converged", "not unique"}[v]
}

// A Report is what a check found. The zero Report is not a pass.
type Report struct {
	Name      string
	Verdict   Verdict
	Message   string
	Got, Want []float64 // for an optimum, the claim and the numeric solution
	Tolerance float64

	// These are set by the checks that take an objective.
	Difference  float64   // the largest between Got and Want
	Gap         float64   // the objective at the numeric solution, less that at the claim
	Residual    float64   // of stationarity: the longest move of one parameter that raises the objective
	Multipliers []float64 // the λ of f + λ(Σp − 1), for each simplex

	scalar  bool   // Got and Want are single numbers
	answer  string // what to tell a student in place of a Message that holds the expected value
	details []show.Table
}

func (r *Report) decide(v Verdict, format string, args ...any) {
	r.Verdict, r.Message = v, fmt.Sprintf(format, args...)
}

func (r Report) invalid(err error) Report {
	r.decide(Invalid, "The check cannot be made: %v.", err)
	return r
}

// OK reports whether the check passed.
func (r Report) OK() bool { return r.Verdict == Pass }

// Err returns nil if the check passed, and else its name and message.
func (r Report) Err() error {
	if r.OK() {
		return nil
	}
	return fmt.Errorf("check %q failed. %s", r.Name, r.Message)
}

// Require displays the report, and ends the cell if the check failed.
func (r Report) Require() {
	show.Value(r)
	show.NoError(r.Err())
}

// WithHint returns the report as a student should see it: if the check failed,
// with the hint in place of everything that would give the answer away.
func (r Report) WithHint(hint string) Report {
	if r.OK() {
		return r
	}
	if r.answer != "" {
		r.Message = r.answer
	}
	return Report{Name: r.Name, Verdict: r.Verdict, Message: r.Message + " Hint: " + hint, Got: r.Got, Tolerance: r.Tolerance, scalar: r.scalar}
}

// String returns the report as plain text.
func (r Report) String() string { return r.box().String() }

// MIMEBundle implements [show.Rich]. Programs read the outcome from the type
// application/vnd.emnb.check+json, where a number that is not finite is a string.
func (r Report) MIMEBundle() map[string]string {
	outcome, _ := json.Marshal(struct { // jsonNumber leaves nothing that cannot be encoded
		Name      string `json:"name"`
		OK        bool   `json:"ok"`
		Got       any    `json:"got"`
		Want      any    `json:"want"`
		Tolerance any    `json:"tolerance"`
	}{r.Name, r.OK(), r.jsonNumbers(r.Got), r.jsonNumbers(r.Want), jsonNumber(r.Tolerance)})
	bundle := r.box().MIMEBundle()
	bundle["application/vnd.emnb.check+json"] = string(outcome)
	return bundle
}

func (r Report) box() show.Group {
	if len(r.details) == 0 {
		return show.Verdict(r.OK(), r.Name, r.Message)
	}
	tables := make([]any, len(r.details))
	for i, t := range r.details {
		tables[i] = t
	}
	return show.Verdict(r.OK(), r.Name, r.Message, show.Beside(tables...))
}

func (r Report) jsonNumbers(values []float64) any {
	numbers := make([]any, len(values))
	for i, v := range values {
		numbers[i] = jsonNumber(r.steady(v))
	}
	if r.scalar && len(numbers) == 1 {
		return numbers[0]
	}
	return numbers
}

// steady drops the digits of x that lie far below the tolerance, or are only rounding.
func (r Report) steady(x float64) float64 {
	if r.Tolerance > 0 && r.Tolerance <= 1e-6 && math.Abs(x) < 1e9*r.Tolerance {
		x = math.Round(x/(r.Tolerance/10)) * (r.Tolerance / 10)
	}
	return round(x, 10) + 0 // adding 0 turns -0 into 0
}

func jsonNumber(x float64) any {
	if finite(x) {
		return x
	}
	return fmt.Sprint(x)
}
