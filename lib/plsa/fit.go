package plsa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/em"
	"github.com/emnb/emnb/lib/internal/sparse"
)

// maxParameters bounds K(D + V). A fit holds up to four numbers for each.
const maxParameters = 1 << 29

// Options control [Fit] and [FitTempered]. Only Topics must be set.
type Options struct {
	Topics int
	Form   Form    // Symmetric by default
	Beta   float64 // the inverse temperature, in (0, 1]; 1 by default. FitTempered starts there
	Start  *Model  // the parameters of the first start, in place of random ones; it also gives Topics
	EM     em.Settings
}

// Fit runs EM at a fixed β, which by default is 1: plain maximum likelihood. Labels play no part.
//
// The likelihood has many local maxima; set opts.EM.Restarts to keep the best of several.
// A positive expected count never falls below 1e-100, and one that starts at 0 stays there.
func Fit(ctx context.Context, c *corpus.Corpus, opts Options) (*Model, error) {
	opts, err := opts.withDefaults(c)
	if err != nil {
		return nil, err
	}
	s, trace, err := em.Run(ctx, opts.EM, func(restart int, rng *rand.Rand) (*State, error) {
		return opts.start(c, restart, rng)
	})
	if err != nil {
		return nil, err
	}
	m := s.Model()
	m.Trace = trace
	return m, nil
}

func (o Options) withDefaults(c *corpus.Corpus) (Options, error) {
	o.Form, o.Beta = cmp.Or(o.Form, Symmetric), cmp.Or(o.Beta, 1)
	if err := errors.Join(checkTraining(c), checkTempering(o.Form, o.Beta)); err != nil {
		return o, err
	}
	if o.Start != nil {
		if o.Topics = cmp.Or(o.Topics, o.Start.Topics()); o.Topics != o.Start.Topics() {
			return o, fmt.Errorf("plsa: Topics is %d, but Start has %d", o.Topics, o.Start.Topics())
		}
	}
	if o.Topics < 1 {
		return o, fmt.Errorf("plsa: Topics is %d; it must be at least 1", o.Topics)
	}
	if rows := c.Docs() + c.Counts.Words; o.Topics > maxParameters || sparse.Width(o.Topics) > maxParameters/rows {
		return o, fmt.Errorf("plsa: %d topics for %d documents and words exceed the limit of %d parameters", o.Topics, rows, maxParameters)
	}
	return o, nil
}

func (o Options) start(c *corpus.Corpus, restart int, rng *rand.Rand) (*State, error) {
	if o.Start == nil || restart > 0 {
		return randomState(c, o.Topics, o.Form, o.Beta, rng), nil
	}
	start := *o.Start
	start.Form, start.Beta = o.Form, o.Beta
	return NewState(c, &start)
}
