package em

import (
	"fmt"
	"math"
)

// Status says why a run ended.
type Status string

// The ways a run ends.
const (
	Converged Status = "converged"
	StepLimit Status = "reached the step limit"
	Stopped   Status = "stopped early"
)

// Trace is the record of the run that was kept.
type Trace struct {
	// Objective holds the objective at the start and after each step.
	Objective []float64
	Status    Status
	// Restart is the number of the start that won.
	Restart int
	// Finals holds the last objective of every start.
	Finals []float64
}

// Steps returns the number of steps taken.
func (t Trace) Steps() int { return max(len(t.Objective)-1, 0) }

// Final returns the last objective, or −∞ for an empty trace.
func (t Trace) Final() float64 {
	if len(t.Objective) == 0 {
		return math.Inf(-1)
	}
	return t.Objective[t.Steps()]
}

// Falls counts the steps that lowered the objective by more than rounding can. True EM has none.
func (t Trace) Falls() int {
	const rounding = 1e-11
	falls := 0
	for step := range t.Steps() {
		before, after := t.Objective[step], t.Objective[step+1]
		if after < before-rounding*max(1, math.Abs(before)) {
			falls++
		}
	}
	return falls
}

// String summarises the run in a line.
func (t Trace) String() string {
	if len(t.Objective) == 0 {
		return "not fitted by EM"
	}
	steps := "steps"
	if t.Steps() == 1 {
		steps = "step"
	}
	s := fmt.Sprintf("%s after %d %s, objective %.8g", t.Status, t.Steps(), steps, t.Final())
	if len(t.Finals) > 1 {
		s += fmt.Sprintf(", best of %d starts", len(t.Finals))
	}
	return s
}
