package plsa

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/sparse"
	"github.com/emnb/emnb/lib/plsa/internal/cosine"
)

// Scores returns Hofmann's PLSI score of each training document for each query, at [q][d]:
// the cosine between P(z|d) and the folded-in P(z|q).
func (m *Model) Scores(queries *corpus.Corpus) ([][]float64, error) {
	mixtures, err := m.FoldIn(queries)
	if err != nil {
		return nil, err
	}
	return cosine.All(mixtures, m.TopicGivenDoc), nil
}

// Cosine returns the cosine between the counts of each query and each document, at [q][d].
// It is plain term matching, and is 0 when either is empty.
func Cosine(docs, queries *corpus.Corpus) ([][]float64, error) {
	if err := errors.Join(checkCounts(docs), checkCounts(queries)); err != nil {
		return nil, err
	}
	if !docs.Vocabulary.Equal(queries.Vocabulary) {
		return nil, errors.New("plsa: the queries have another vocabulary than the documents; count them with the documents' Encode")
	}
	norm := func(n *corpus.Counts, d int) float64 {
		_, values := n.Row(d)
		return math.Sqrt(floats.Dot(values, values))
	}
	docNorms := make([]float64, docs.Docs())
	for d := range docNorms {
		docNorms[d] = norm(docs.Counts, d)
	}
	byWord := sparse.Of(docs.Counts).Transpose()
	scores := make([][]float64, queries.Docs())
	for q := range scores {
		scores[q] = make([]float64, docs.Docs())
		words, values := queries.Counts.Row(q)
		for i, w := range words {
			for entry := byWord.Start[w]; entry < byWord.Start[w+1]; entry++ {
				scores[q][byWord.Index[entry]] += values[i] * byWord.Value[entry]
			}
		}
		queryNorm := norm(queries.Counts, q)
		for d, product := range scores[q] {
			if product > 0 {
				scores[q][d] = product / (queryNorm * docNorms[d])
			}
		}
	}
	return scores, nil
}

// Mix returns weight·terms + (1 − weight)·(the mean of latent), for tables of scores at [q][d].
//
// With the [Cosine] as terms, the [Model.Scores] of one model make Hofmann's PLSI, and those of
// several models with different K make PLSI*. He uses a weight of 1/2 or 2/3.
func Mix(weight float64, terms [][]float64, latent ...[][]float64) ([][]float64, error) {
	if !(weight >= 0 && weight <= 1) {
		return nil, fmt.Errorf("plsa: the weight is %v; it must be from 0 to 1", weight)
	}
	if len(latent) == 0 {
		return nil, errors.New("plsa: there are no latent scores to mix in")
	}
	mixed := cloneRows(terms)
	for _, row := range mixed {
		floats.Scale(weight, row)
	}
	for i, scores := range latent {
		if len(scores) != len(mixed) {
			return nil, fmt.Errorf("plsa: latent table %d has %d queries, not %d", i, len(scores), len(mixed))
		}
		for q, row := range scores {
			if len(row) != len(mixed[q]) {
				return nil, fmt.Errorf("plsa: latent table %d scores %d documents for query %d, not %d", i, len(row), q, len(mixed[q]))
			}
			floats.AddScaled(mixed[q], (1-weight)/float64(len(latent)), row)
		}
	}
	return mixed, nil
}
