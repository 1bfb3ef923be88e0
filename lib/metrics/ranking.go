package metrics

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// ErrNoneRelevant means that recall is undefined, because nothing is relevant.
var ErrNoneRelevant = errors.New("metrics: no document is relevant")

// cut is a ranking down to some score. Documents that tie enter together.
type cut struct{ retrieved, hits int }

// cuts returns one cut for each distinct score, from the highest down.
func cuts(scores []float64, relevant []bool) ([]cut, error) {
	if len(scores) != len(relevant) {
		return nil, fmt.Errorf("metrics: %d scores but %d judgements", len(scores), len(relevant))
	}
	if !slices.Contains(relevant, true) {
		return nil, ErrNoneRelevant
	}
	type judged struct {
		score    float64
		relevant bool
	}
	ranking := make([]judged, len(scores))
	for d, score := range scores {
		if math.IsNaN(score) {
			return nil, fmt.Errorf("metrics: the score of document %d is NaN", d)
		}
		ranking[d] = judged{score, relevant[d]}
	}
	slices.SortFunc(ranking, func(a, b judged) int { return cmp.Compare(b.score, a.score) })
	var all []cut
	hits := 0
	for i, doc := range ranking {
		if doc.relevant {
			hits++
		}
		if i+1 == len(ranking) || ranking[i+1].score != doc.score {
			all = append(all, cut{i + 1, hits})
		}
	}
	return all, nil
}

// Breakeven returns the precision-recall breakeven point: the precision of the
// R highest scores when R documents are relevant, which is also their recall.
// If a tie straddles rank R, the result is the mean over all orders of the tie.
//
// Rank by log odds. Posteriors round to exactly 0 or 1, and so tie needlessly.
func Breakeven(scores []float64, relevant []bool) (float64, error) {
	all, err := cuts(scores, relevant)
	if err != nil {
		return 0, err
	}
	r := all[len(all)-1].hits
	var above cut
	i := 0
	for ; all[i].retrieved < r; i++ {
		above = all[i]
	}
	tieRate := share(all[i].hits-above.hits, all[i].retrieved-above.retrieved)
	return (float64(above.hits) + tieRate*float64(r-above.retrieved)) / float64(r), nil
}

// RecallLevels returns the nine levels 0.1, 0.2, …, 0.9 that AveragePrecision uses.
func RecallLevels() []float64 { return []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9} }

// InterpolatedPrecision returns, for each level, the best precision at that
// recall or above. Documents that tie are retrieved together.
func InterpolatedPrecision(scores []float64, relevant []bool, levels []float64) ([]float64, error) {
	all, err := cuts(scores, relevant)
	if err != nil {
		return nil, err
	}
	const rounding = 1e-12 // so that 3 of 10 reaches a level computed as 3 × 0.1
	total := all[len(all)-1].hits
	precision := make([]float64, len(levels))
	for i, level := range levels {
		if !(level >= 0 && level <= 1+rounding) {
			return nil, fmt.Errorf("metrics: recall level %v is outside 0 to 1", level)
		}
		for _, c := range all {
			if share(c.hits, total) >= level-rounding {
				precision[i] = max(precision[i], share(c.hits, c.retrieved))
			}
		}
	}
	return precision, nil
}

// AveragePrecision returns the mean interpolated precision at the recall levels
// 10% to 90%, the measure of Hofmann (1999). It is not the uninterpolated
// average precision of TREC and scikit-learn.
func AveragePrecision(scores []float64, relevant []bool) (float64, error) {
	precision, err := InterpolatedPrecision(scores, relevant, RecallLevels())
	return Summarize(precision).Mean, err
}

// MeanAveragePrecision averages AveragePrecision over the queries that have a
// relevant document. scores[q][d] is the score of document d for query q, and
// relevant[q] lists the documents relevant to q.
func MeanAveragePrecision(scores [][]float64, relevant [][]int) (float64, error) {
	precision, err := MeanInterpolatedPrecision(scores, relevant, RecallLevels())
	return Summarize(precision).Mean, err
}

// MeanInterpolatedPrecision returns the precision-recall curve of a set of
// queries, which are given as for MeanAveragePrecision.
func MeanInterpolatedPrecision(scores [][]float64, relevant [][]int, levels []float64) ([]float64, error) {
	if len(scores) != len(relevant) {
		return nil, fmt.Errorf("metrics: scores for %d queries but judgements for %d", len(scores), len(relevant))
	}
	mean := make([]float64, len(levels))
	judged := 0
	for q, docs := range relevant {
		if len(docs) == 0 {
			continue
		}
		isRelevant := make([]bool, len(scores[q]))
		for _, d := range docs {
			if d < 0 || d >= len(isRelevant) {
				return nil, fmt.Errorf("metrics: query %d names document %d, but %d are scored", q, d, len(isRelevant))
			}
			isRelevant[d] = true
		}
		precision, err := InterpolatedPrecision(scores[q], isRelevant, levels)
		if err != nil {
			return nil, fmt.Errorf("%w (query %d)", err, q)
		}
		judged++
		for i, p := range precision {
			mean[i] += p
		}
	}
	if judged == 0 {
		return nil, ErrNoneRelevant
	}
	for i := range mean {
		mean[i] /= float64(judged)
	}
	return mean, nil
}
