// Package em is the one expectation-maximisation loop behind every model of the library.
// It owns the trace, stopping, restarts and cancellation; a model supplies the steps.
//
// See Dempster, Laird and Rubin, "Maximum likelihood from incomplete data via the EM algorithm", 1977.
package em

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
)

// State is a model in the course of being fitted.
type State interface {
	// Objective returns the quantity that EM climbs, at the current parameters.
	Objective() float64
	// Step makes one iteration, in place.
	Step() error
}

// ErrStop is what a Step returns, leaving its state unchanged, to end the run early
// with the status Stopped.
var ErrStop = errors.New("em: stopped early")

// Run climbs from each start and returns the state with the highest objective, the earliest among equals.
// start receives the number of the restart, from 0, and its [Generator].
// If ctx ends first, the error wraps its cause.
func Run[S State](ctx context.Context, s Settings, start func(restart int, rng *rand.Rand) (S, error)) (S, Trace, error) {
	var none, best S
	s, err := s.withDefaults()
	if err != nil {
		return none, Trace{}, err
	}
	var bestTrace Trace
	finals := make([]float64, 0, min(s.Restarts, 1024))
	for restart := range s.Restarts {
		state, err := start(restart, Generator(s.Seed, restart))
		if err != nil {
			return none, Trace{}, err
		}
		trace, err := climb(ctx, s, restart, state)
		if err != nil {
			return none, Trace{}, err
		}
		finals = append(finals, trace.Final())
		if restart == 0 || trace.Final() > bestTrace.Final() {
			best, bestTrace = state, trace
		}
	}
	bestTrace.Finals = finals
	return best, bestTrace, nil
}

// Generator returns the random numbers that a restart draws under a seed.
func Generator(seed uint64, restart int) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(restart)))
}

func climb(ctx context.Context, s Settings, restart int, state State) (Trace, error) {
	trace := Trace{Restart: restart}
	for step := 0; ; step++ {
		objective := state.Objective()
		// A start may be impossible (−∞), since one step can mend that.
		if math.IsNaN(objective) || math.IsInf(objective, 1) || (step > 0 && math.IsInf(objective, -1)) {
			return Trace{}, fmt.Errorf("em: the objective is %v at step %d", objective, step)
		}
		trace.Objective = append(trace.Objective, objective)
		if s.Progress != nil {
			s.Progress(Progress{Restart: restart, Step: step, Objective: objective})
		}
		switch {
		case ctx.Err() != nil:
			return Trace{}, fmt.Errorf("em: cancelled at step %d: %w", step, context.Cause(ctx))
		case step > 0 && s.converged(trace.Objective[step-1], objective):
			trace.Status = Converged
			return trace, nil
		case step == s.MaxSteps:
			trace.Status = StepLimit
			return trace, nil
		}
		if err := state.Step(); errors.Is(err, ErrStop) {
			trace.Status = Stopped
			return trace, nil
		} else if err != nil {
			return Trace{}, fmt.Errorf("em: step %d: %w", step+1, err)
		}
	}
}
