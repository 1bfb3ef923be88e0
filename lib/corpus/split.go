package corpus

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// A Split divides a corpus for evaluation. Both parts are over the words that occur in Train,
// so nothing about the test documents reaches a model. Test.Dropped counts the other tokens.
type Split struct {
	Train, Test         *Corpus
	TrainRows, TestRows []int // where their documents are in the whole corpus, ascending
}

// Split holds out a random share of each class for testing, and always leaves a class one document to train on.
// Unlabelled documents go to Train, unless no document has a label.
func (c *Corpus) Split(testShare float64, seed uint64) (Split, error) {
	if !(testShare > 0 && testShare < 1) {
		return Split{}, fmt.Errorf("corpus: the test share is %v; it must lie between 0 and 1", testShare)
	}
	var test []int
	seen := 0
	for _, rows := range c.strata(seed) {
		// Rounding the running total keeps many small classes from all rounding the same way.
		seen += len(rows)
		size := int(math.Round(testShare*float64(seen))) - len(test)
		test = append(test, rows[:max(0, min(size, len(rows)-1))]...)
	}
	return c.HoldOut(test)
}

// Fold returns fold i, counted from 0, of a k-fold cross-validation. With one seed, the k folds test
// each document once and share out each class evenly. Unlabelled documents are treated as in [Corpus.Split].
func (c *Corpus) Fold(i, k int, seed uint64) (Split, error) {
	rows := slices.Concat(c.strata(seed)...)
	if k < 2 || k > len(rows) {
		return Split{}, fmt.Errorf("corpus: cannot make %d folds of %d documents", k, len(rows))
	}
	if err := checkRange("fold", []int{i}, k); err != nil {
		return Split{}, err
	}
	var test []int
	for ; i < len(rows); i += k {
		test = append(test, rows[i])
	}
	return c.HoldOut(test)
}

// HoldOut tests on the documents at rows and trains on the others.
func (c *Corpus) HoldOut(rows []int) (Split, error) {
	if err := checkRange("document", rows, c.Docs()); err != nil {
		return Split{}, err
	}
	s := Split{TestRows: slices.Compact(slices.Sorted(slices.Values(rows)))}
	s.TrainRows = without(c.Docs(), s.TestRows)
	if len(s.TrainRows) == 0 || len(s.TestRows) == 0 {
		return Split{}, fmt.Errorf("corpus: the split leaves %d documents to train on and %d to test", len(s.TrainRows), len(s.TestRows))
	}
	train := c.keepRows(s.TrainRows)
	seen := train.Counts.wordsInAtLeast(1)
	s.Train, s.Test = train.keepWords(seen), c.keepRows(s.TestRows).keepWords(seen)
	s.Test.Vocabulary = s.Train.Vocabulary
	return s, nil
}

// AllTheRest asks [Corpus.Draw] for every document that it does not draw as labelled.
const AllTheRest = -1

// Draw makes a random training set for semi-supervised learning, over the same vocabulary.
// First come the documents that keep their labels: perClass is one number for all classes, or one for each.
// Then come a number of other documents, or [AllTheRest], with their labels hidden.
// With one seed, a larger labelled set contains every smaller one.
func (c *Corpus) Draw(seed uint64, unlabelled int, perClass ...int) (*Corpus, error) {
	if len(perClass) == 1 {
		perClass = slices.Repeat(perClass, len(c.Classes))
	}
	if len(perClass) != len(c.Classes) {
		return nil, fmt.Errorf("corpus: %d numbers of labelled documents for %d classes", len(perClass), len(c.Classes))
	}
	random := newRandom(seed)
	var rows []int
	for class, members := range c.shuffledClasses(random) {
		if perClass[class] < 0 || perClass[class] > len(members) {
			return nil, fmt.Errorf("corpus: cannot draw %d of the %d documents of class %q", perClass[class], len(members), c.Classes[class])
		}
		rows = append(rows, members[:perClass[class]]...)
	}
	rest := without(c.Docs(), rows)
	if unlabelled == AllTheRest {
		unlabelled = len(rest)
	}
	if unlabelled < 0 || unlabelled > len(rest) {
		return nil, fmt.Errorf("corpus: cannot draw %d unlabelled documents from the %d that remain", unlabelled, len(rest))
	}
	shuffle(random, rest)
	slices.Sort(rows)
	slices.Sort(rest[:unlabelled])
	drawn := c.keepRows(append(rows, rest[:unlabelled]...))
	for d := len(rows); d < drawn.Docs(); d++ {
		drawn.Labels[d] = Unlabelled
	}
	return drawn, nil
}

// strata returns the shuffled documents of each class, or all the documents as one group if none has a label.
func (c *Corpus) strata(seed uint64) [][]int {
	random := newRandom(seed)
	if slices.ContainsFunc(c.Labels, func(label int) bool { return label != Unlabelled }) {
		return c.shuffledClasses(random)
	}
	return [][]int{random.Perm(c.Docs())}
}

func (c *Corpus) shuffledClasses(random *rand.Rand) [][]int {
	classes := make([][]int, len(c.Classes))
	for d, label := range c.Labels {
		if label != Unlabelled {
			classes[label] = append(classes[label], d)
		}
	}
	for _, rows := range classes {
		shuffle(random, rows)
	}
	return classes
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x636f72707573)) }

func shuffle(random *rand.Rand, rows []int) {
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
}

// without lists the numbers below n that are not in taken.
func without(n int, taken []int) []int {
	isTaken := make([]bool, n)
	for _, i := range taken {
		isTaken[i] = true
	}
	rest := make([]int, 0, n-len(taken))
	for i := range n {
		if !isTaken[i] {
			rest = append(rest, i)
		}
	}
	return rest
}
