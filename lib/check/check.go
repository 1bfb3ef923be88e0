// Package check holds a derivation against the numbers.
//
// [Optimum] maximises an objective numerically and compares the result with a
// claimed closed form:
//
//	likelihood := func(p []float64) float64 {
//		return 3*math.Log(p[0]) + 1*math.Log(p[1])
//	}
//	check.Optimum("3 heads, 1 tail", likelihood, []float64{0.75, 0.25}, check.Simplex(2))
//
// Every check displays its report, and a failed one then ends the cell with exit
// status 1. The methods of [Try] return the [Report] instead.
package check

import "math/big"

// An Objective is a function to maximise. It is given the parameters of all its
// domains in one slice, which it may change.
//
// Write it in every coordinate of a simplex, as on paper: replacing the last by
// one minus the others gives the same optimum but other multipliers.
type Objective = func(x []float64) float64

// Try runs checks that return their report, and neither display nor end anything.
type Try struct {
	// Tolerance is how far a parameter may be from the optimum. 0 means 1e-6.
	Tolerance float64
}

// Optimum checks that claim maximises f over the domains, to 1e-6 in every parameter.
// The search starts from the centre and from seeded random points, never from the claim.
func Optimum(name string, f Objective, claim []float64, over ...Domain) {
	Try{}.Optimum(name, f, claim, over...).Require()
}

// NotOptimum checks that claim is a feasible point that does not maximise f.
func NotOptimum(name string, f Objective, claim []float64, over ...Domain) {
	Try{}.NotOptimum(name, f, claim, over...).Require()
}

// KKT checks that point meets the Karush-Kuhn-Tucker conditions for a maximum of f.
// They hold at every local maximum and at EM's fixed points, but also at saddles.
func KKT(name string, f Objective, point []float64, over ...Domain) {
	Try{}.KKT(name, f, point, over...).Require()
}

// Multipliers checks the λ of the Lagrangian f + λ(Σp − 1) at the numeric maximum
// of f. The claim has one for each simplex, in order.
func Multipliers(name string, f Objective, claim []float64, over ...Domain) {
	Try{}.Multipliers(name, f, claim, over...).Require()
}

// Value checks that got is finite and within tolerance of want.
func Value(name string, got, want, tolerance float64) {
	Try{}.Value(name, got, want, tolerance).Require()
}

// Values is [Value] for each pair of elements.
func Values(name string, got, want []float64, tolerance float64) {
	Try{}.Values(name, got, want, tolerance).Require()
}

// Fraction checks that got is exactly want, which is written like "1/81".
func Fraction(name string, got *big.Rat, want string) {
	Try{}.Fraction(name, got, want).Require()
}

// Equal checks that two labels, counts or lists are the same, by reflect.DeepEqual.
func Equal(name string, got, want any) { Try{}.Equal(name, got, want).Require() }

// AtLeast checks that got ≥ bound. Both must be finite, here and in the other comparisons.
func AtLeast(name string, got, bound float64) { Try{}.AtLeast(name, got, bound).Require() }

// AtMost checks that got ≤ bound.
func AtMost(name string, got, bound float64) { Try{}.AtMost(name, got, bound).Require() }

// Greater checks that got > bound.
func Greater(name string, got, bound float64) { Try{}.Greater(name, got, bound).Require() }

// Less checks that got < bound.
func Less(name string, got, bound float64) { Try{}.Less(name, got, bound).Require() }

// NeverFalls checks that no value of a trace is below an earlier one by more than rounding.
func NeverFalls(name string, trace []float64) { Try{}.NeverFalls(name, trace).Require() }

// True checks a condition. Where a number is at stake, the other checks say more.
func True(name string, condition bool) { Try{}.True(name, condition).Require() }

// Exercise is [Report.Require] for a student's answer: a failure shows the hint
// and keeps the expected values to itself.
func Exercise(r Report, hint string) { r.WithHint(hint).Require() }
