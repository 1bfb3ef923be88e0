package naivebayes

import (
	"cmp"
	"fmt"
)

// Event says how a class generates a document.
type Event int

const (
	// Multinomial draws each token from the class's words: P(d|c) = Π_w q(w,c)^n(d,w).
	// The multinomial coefficient is the same for every class, and is left out.
	Multinomial Event = iota
	// Bernoulli tosses a coin for each word of the vocabulary: p(w,c) if d contains w, and 1 − p(w,c) if not.
	Bernoulli
)

func (e Event) String() string {
	switch e {
	case Multinomial:
		return "multinomial"
	case Bernoulli:
		return "Bernoulli"
	}
	return fmt.Sprintf("Event(%d)", int(e))
}

// Options choose the model and its Dirichlet priors. The zero value is the multinomial model with α = 2.
//
// α = 1 is maximum likelihood, and α = 2 adds one to each count. scikit-learn's alpha is
// WordAlpha − 1, and it always has ClassAlpha = 1.
type Options struct {
	Event      Event   `json:"event"`
	WordAlpha  float64 `json:"wordAlpha"`  // 0 means 2
	ClassAlpha float64 `json:"classAlpha"` // 0 means 2

	explicit bool // 0 was asked for, so it is an error and not the default
}

// ML returns the options for maximum likelihood.
func ML(event Event) Options { return MAP(event, 1) }

// MAP returns the options for the mode of the posterior, with the same α ≥ 1 for words and classes.
func MAP(event Event, alpha float64) Options {
	return Options{Event: event, WordAlpha: alpha, ClassAlpha: alpha, explicit: alpha == 0}
}

// maxAlpha keeps |V|(α−1) finite.
const maxAlpha = 1e100

// Resolve returns o with its defaults filled in, or an error that names a bad setting.
func (o Options) Resolve() (Options, error) {
	if o.Event != Multinomial && o.Event != Bernoulli {
		return o, fmt.Errorf("naivebayes: %v is neither Multinomial nor Bernoulli", o.Event)
	}
	if !o.explicit {
		o.WordAlpha, o.ClassAlpha = cmp.Or(o.WordAlpha, 2), cmp.Or(o.ClassAlpha, 2)
	}
	check := func(name string, alpha float64) error {
		if alpha >= 1 && alpha <= maxAlpha {
			return nil
		}
		return fmt.Errorf("naivebayes: %s is %v; α must lie between 1 (maximum likelihood) and %v, since it adds α − 1 to each count", name, alpha, maxAlpha)
	}
	return o, cmp.Or(check("WordAlpha", o.WordAlpha), check("ClassAlpha", o.ClassAlpha))
}

// String describes the options in words.
func (o Options) String() string {
	o, _ = o.Resolve() // bad settings are described as they are
	switch {
	case o.WordAlpha != o.ClassAlpha:
		return fmt.Sprintf("%v, α = %v for words and %v for classes", o.Event, o.WordAlpha, o.ClassAlpha)
	case o.WordAlpha == 1:
		return fmt.Sprintf("%v, maximum likelihood", o.Event)
	}
	return fmt.Sprintf("%v, α = %v", o.Event, o.WordAlpha)
}
