package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/dataset"
	"github.com/emnb/emnb/lib/em"
	"github.com/emnb/emnb/lib/mixture"
	"github.com/emnb/emnb/lib/naivebayes"
	"github.com/emnb/emnb/lib/plsa"
)

// workload is a benchmark of a package of lib, and a function of the same name in peer.py.
type workload struct {
	name, pkg, peer string
	target          int
	// compute writes the starting values and our results for the peer to read.
	compute func(*input) error
}

func workloads() []workload {
	return []workload{
		{"Vectorize", "corpus", "CountVectorizer", 10, vectorize},
		{"Fit", "naivebayes", "MultinomialNB.fit", 2, classify(naivebayes.Multinomial)},
		{"BernoulliFit", "naivebayes", "BernoulliNB.fit", 2, classify(naivebayes.Bernoulli)},
		{"Predict", "naivebayes", "predict_proba", 2, classify(naivebayes.Multinomial)},
		{"BernoulliPredict", "naivebayes", "predict_proba", 2, classify(naivebayes.Bernoulli)},
		{"EMStep", "mixture", "SciPy", 2, stepMixture(mixture.Senses)},
		{"BernoulliEMStep", "mixture", "SciPy", 2, stepMixture(mixture.Bernoulli)},
		{"PLSAStep", "plsa", "NMF, KL loss", 20, stepPLSA},
	}
}

// input is the corpus, and the folder that both sides share.
type input struct {
	corpus *corpus.Corpus
	dir    string
}

func archivePath() (string, error) {
	source, err := dataset.SourceNamed("newsgroups")
	if err != nil {
		return "", err
	}
	return source.Path()
}

func loadInput(dir string) (*input, error) {
	docs, err := dataset.NewsgroupsDocuments()
	if err != nil {
		return nil, err
	}
	opts := dataset.NewsgroupsOptions()
	c, err := corpus.New(docs, opts)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(docs))
	for d, doc := range docs {
		texts[d] = doc.Text
	}
	text, err := json.Marshal(map[string]any{"texts": texts, "labels": c.Labels, "stop": opts.Tokenizer.Stop, "words": c.Vocabulary})
	if err != nil {
		return nil, err
	}
	return &input{c, dir}, os.WriteFile(filepath.Join(dir, "input.json"), text, 0o600)
}

// write stores each named slice of fixed-size numbers in a file of its own.
func (in *input) write(arrays map[string]any) error {
	for name, array := range arrays {
		data, err := binary.Append(nil, binary.NativeEndian, array)
		if err = errors.Join(err, os.WriteFile(filepath.Join(in.dir, name), data, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func vectorize(in *input) error {
	counts := in.corpus.Counts
	starts := make([]float64, len(counts.Start))
	for d, start := range counts.Start {
		starts[d] = float64(start)
	}
	return in.write(map[string]any{"starts": starts, "columns": counts.Word, "counts": counts.Value})
}

func classify(event naivebayes.Event) func(*input) error {
	return func(in *input) error {
		m, err := naivebayes.Fit(in.corpus, naivebayes.Options{Event: event, ClassAlpha: 1})
		if err != nil {
			return err
		}
		h, err := m.Posteriors(in.corpus)
		return errors.Join(err, in.write(map[string]any{"theta": m.Parameters(), "posteriors": slices.Concat(h...)}))
	}
}

func stepMixture(state func(*corpus.Corpus, int, mixture.ClusterOptions) (*mixture.Problem, error)) func(*input) error {
	return func(in *input) error {
		p, err := state(in.corpus, 20, mixture.ClusterOptions{WordAlpha: 2, ClassAlpha: 2})
		if err != nil {
			return err
		}
		start, err := p.Start(1)
		if err != nil {
			return err
		}
		next, err := p.FitFrom(context.Background(), start, em.Settings{MaxSteps: 1})
		if err != nil {
			return err
		}
		return in.write(map[string]any{"start": start.Parameters(), "theta": next.Theta().Parameters()})
	}
}

func stepPLSA(in *input) error {
	oneStep := em.Settings{MaxSteps: 1}
	start, err := plsa.Fit(context.Background(), in.corpus, plsa.Options{Topics: 64, EM: oneStep})
	if err != nil {
		return err
	}
	next, err := plsa.Fit(context.Background(), in.corpus, plsa.Options{Start: start, EM: oneStep})
	if err != nil {
		return err
	}
	return in.write(map[string]any{
		"start_topics": slices.Concat(start.TopicGivenDoc...), "start_words": slices.Concat(start.WordGivenTopic...),
		"topics": slices.Concat(next.TopicGivenDoc...), "words": slices.Concat(next.WordGivenTopic...),
	})
}
