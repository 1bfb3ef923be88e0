// Package cosine compares queries with documents in a latent space.
package cosine

import (
	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/internal/parallel"
)

// All returns the cosine between each query and each document, at [q][d]. A zero vector scores 0.
func All(queries, docs [][]float64) [][]float64 {
	docNorms, size := make([]float64, len(docs)), 0
	for d, doc := range docs {
		docNorms[d], size = floats.Norm(doc, 2), size+len(doc)
	}
	scores := make([][]float64, len(queries))
	parallel.For(len(queries), len(queries)*size, func(lo, hi int) {
		for q := lo; q < hi; q++ {
			scores[q] = make([]float64, len(docs))
			queryNorm := floats.Norm(queries[q], 2)
			for d, doc := range docs {
				if norms := queryNorm * docNorms[d]; norms > 0 {
					scores[q][d] = floats.Dot(queries[q], doc) / norms
				}
			}
		}
	})
	return scores
}
