package naivebayes

import (
	"fmt"
	"slices"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/metrics"
	"github.com/emnb/emnb/lib/show"
)

// Validation is the result of a cross-validation.
type Validation struct {
	// Accuracy is over all labelled documents, and Folds has that of each fold.
	Accuracy float64
	Folds    []float64
	// Predicted has each document's class when it was held out, or corpus.Unlabelled if it has no label.
	Predicted []int
	Confusion *metrics.Confusion
}

// CrossValidate predicts each labelled document of c by a model fitted to the other folds.
// Folds share out each class evenly, and a fold's vocabulary comes from its training documents alone.
func CrossValidate(c *corpus.Corpus, opts Options, folds int, seed uint64) (*Validation, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	if folds < 2 {
		return nil, fmt.Errorf("naivebayes: cross-validation needs at least 2 folds, not %d", folds)
	}
	v := &Validation{Predicted: slices.Repeat([]int{corpus.Unlabelled}, c.Docs())}
	for fold := range folds {
		split, err := c.Fold(fold, folds, seed)
		if err != nil {
			return nil, err
		}
		m, err := Fit(split.Train, opts)
		if err != nil {
			return nil, err
		}
		predicted, err := m.Predict(split.Test)
		if err != nil {
			return nil, err
		}
		accuracy, err := metrics.Accuracy(split.Test.Labels, predicted)
		if err != nil {
			return nil, err
		}
		v.Folds = append(v.Folds, accuracy)
		for i, d := range split.TestRows {
			v.Predicted[d] = predicted[i]
		}
	}
	var err error
	if v.Confusion, err = metrics.NewConfusion(c.Labels, v.Predicted, c.Classes); err != nil {
		return nil, err
	}
	v.Accuracy = v.Confusion.Accuracy()
	return v, nil
}

// Table lists the accuracy of each fold and of all.
func (v *Validation) Table() *show.Table {
	t := show.NewTable("Cross-validation", "fold", "accuracy")
	for fold, accuracy := range v.Folds {
		t.Add(fold+1, show.Percent(accuracy))
	}
	return t.Add(show.Bold{Value: "all"}, show.Bold{Value: show.Percent(v.Accuracy)})
}

// MIMEBundle displays [Validation.Table].
func (v *Validation) MIMEBundle() map[string]string { return v.Table().MIMEBundle() }

// String returns [Validation.Table] as plain text.
func (v *Validation) String() string { return v.Table().String() }
