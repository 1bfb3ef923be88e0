package plsa_test

import (
	"context"
	"fmt"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/em"
	"github.com/emnb/emnb/lib/plsa"
)

func Example() {
	c, _ := corpus.New(corpus.Texts("",
		"goal goal team", "goal goal team",
		"vote vote law",
		"goal goal team vote vote law",
	), corpus.Options{})
	m, _ := plsa.Fit(context.Background(), c, plsa.Options{Topics: 2, EM: em.Settings{Restarts: 5}})

	query, _ := m.EncodeText("team law vote vote")
	mixtures, _ := m.FoldIn(query)
	for z, share := range mixtures[0] {
		fmt.Printf("%.2f of the topic of %q\n", share, m.TopWords(z, 1)[0].Word)
	}
	// Unordered output:
	// 0.25 of the topic of "goal"
	// 0.75 of the topic of "vote"
}
