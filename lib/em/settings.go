package em

import (
	"cmp"
	"fmt"
	"math"
)

// Settings control the loop. The zero value is a good default.
type Settings struct {
	// MaxSteps limits the steps of each start. The default is 500.
	MaxSteps int
	// Tolerance ends a run when a step changes the objective by no more than
	// this fraction of its size. The default is 1e-9.
	Tolerance float64
	// MinGain also ends a run, when a step changes the objective by no more than this amount.
	MinGain float64
	// FixedSteps makes every run take MaxSteps steps, converged or not.
	FixedSteps bool
	// Restarts is the number of starts, of which the best is kept. The default is 1.
	Restarts int
	// Seed determines every random start.
	Seed uint64
	// Progress, if set, is called at each start and after each step.
	Progress func(Progress)
}

// Progress says where a run is. Step 0 is the start.
type Progress struct {
	Restart, Step int
	Objective     float64
}

func (s Settings) withDefaults() (Settings, error) {
	for _, setting := range []struct {
		name  string
		value float64
	}{
		{"MaxSteps", float64(s.MaxSteps)},
		{"Tolerance", s.Tolerance},
		{"MinGain", s.MinGain},
		{"Restarts", float64(s.Restarts)},
	} {
		if !(setting.value >= 0) || math.IsInf(setting.value, 1) {
			return s, fmt.Errorf("em: %s is %v; it must be positive and finite, or 0 for the default", setting.name, setting.value)
		}
	}
	s.MaxSteps = cmp.Or(s.MaxSteps, 500)
	s.Tolerance = cmp.Or(s.Tolerance, 1e-9)
	s.Restarts = cmp.Or(s.Restarts, 1)
	return s, nil
}

// converged looks at the size of the change, so that an update that lowers the objective runs on.
func (s Settings) converged(before, after float64) bool {
	return !s.FixedSteps && math.Abs(after-before) <= max(s.MinGain, s.Tolerance*math.Abs(after))
}
