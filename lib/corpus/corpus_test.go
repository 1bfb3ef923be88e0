package corpus

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errorOf[T any](_ T, err error) error { return err }

// sameAsMaps holds c against counting each document's tokens in a map.
func sameAsMaps(t interface{ Fatalf(string, ...any) }, c *Corpus, docs []Document, minCount int) {
	rows, totals := make([]map[string]float64, len(docs)), map[string]int{}
	for d, doc := range docs {
		rows[d] = map[string]float64{}
		for _, token := range must(c.Tokenizer.Tokenize(doc.Text)) {
			rows[d][token]++
			totals[token]++
		}
	}
	dropped := 0
	for word, total := range totals {
		if total < minCount {
			dropped += total
			delete(totals, word)
		}
	}
	if err := c.Validate(); err != nil || c.Dropped != dropped || !slices.Equal(c.Vocabulary.Words(), slices.Sorted(maps.Keys(totals))) {
		t.Fatalf("%v; dropped %d, want %d; %d words, want %d", err, c.Dropped, dropped, c.Vocabulary.Len(), len(totals))
	}
	for d, want := range rows {
		maps.DeleteFunc(want, func(word string, _ float64) bool { return totals[word] == 0 })
		got := map[string]float64{}
		words, values := c.Counts.Row(d)
		for i, w := range words {
			got[c.Vocabulary.Word(int(w))] = values[i]
		}
		if !maps.Equal(got, want) {
			t.Fatalf("document %d: got %v, want %v", d, got, want)
		}
	}
	if again := must(c.Encode(docs)); !reflect.DeepEqual(again, c) {
		t.Fatalf("Encode gives %v, New gave %v", again, c)
	}
}

func TestCounting(t *testing.T) {
	word := rapid.SampledFrom([]string{
		"a", "a\x00", "The", "run", "runs", "running", "猫が好き", "abcdefgh", "abcdefghi", "abcdefghj", "",
		"abcdefghijklmno", "abcdefghijklmnop", "abcdefghijklmnoq", "abcdefghijklmnopq",
	})
	rapid.Check(t, func(t *rapid.T) {
		docs := Texts("x", "kept kept kept")
		for _, words := range rapid.SliceOf(rapid.SliceOf(word)).Draw(t, "docs") {
			docs = append(docs, Document{Text: strings.Join(words, " ")})
		}
		opts := Options{MinCount: rapid.IntRange(0, 3).Draw(t, "min"), Tokenizer: Tokenizer{
			Split: rapid.SampledFrom([]Splitter{Words, Alphabetic, Spaces}).Draw(t, "split"),
			Stem:  rapid.Bool().Draw(t, "stem"), Stop: []string{"the"},
		}}
		sameAsMaps(t, must(New(docs, opts)), docs, opts.MinCount)
	})
}

func TestLargeCorpusOnAnyNumberOfCores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	docs := make([]Document, 6000)
	for d := range docs {
		docs[d].Text = "runs running"
		for range random.IntN(2) * random.IntN(100) {
			docs[d].Text += fmt.Sprint(" w", random.IntN(300000))
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := must(New(docs, Options{Tokenizer: Tokenizer{Stem: true}}))
	runtime.GOMAXPROCS(5)
	sameAsMaps(t, one, docs, 1)
	if !reflect.DeepEqual(one, must(New(docs, Options{Tokenizer: Tokenizer{Stem: true}}))) {
		t.Error("five cores give another corpus")
	}
}

func TestSplitsAndFolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		docs := Texts("a", "x", "x", "x", "x", "x")
		for d, label := range rapid.SliceOf(rapid.SampledFrom([]string{"a", "b", "c", ""})).Draw(t, "labels") {
			docs = append(docs, Document{Label: label, Text: fmt.Sprint("x own", d)})
		}
		c, seed, k := must(New(docs, Options{})), rapid.Uint64().Draw(t, "seed"), rapid.IntRange(2, 5).Draw(t, "k")
		verify := func(s Split, share float64) {
			for class, size := range c.ClassSizes() {
				if got := s.Test.ClassSizes()[class]; math.Abs(float64(got)-share*float64(size)) > 1.5 {
					t.Fatalf("%d of the %d documents of class %d are tested", got, size, class)
				}
			}
			if s.Train.Docs()+s.Test.Docs() != c.Docs() || slices.Contains(s.Test.Labels, Unlabelled) || slices.Contains(s.Train.Counts.WordTotals(), 0) ||
				s.Train.Counts.Total()+s.Test.Counts.Total()+float64(s.Test.Dropped) != c.Counts.Total() {
				t.Fatalf("bad split %v", s)
			}
		}
		tested := []string{}
		for i := range k {
			fold := must(c.Fold(i, k, seed))
			verify(fold, 1/float64(k))
			tested = append(tested, fold.Test.IDs...)
		}
		if !slices.Equal(slices.Sorted(slices.Values(tested)), slices.Sorted(slices.Values(c.Labelled().IDs))) {
			t.Fatalf("the folds test %v", tested)
		}
		s := must(c.Split(0.3, seed))
		verify(s, 0.3)
		if slices.Contains(s.Train.ClassSizes(), 0) || !reflect.DeepEqual(s, must(c.Split(0.3, seed))) {
			t.Fatal("a class has no training document, or the seed does not repeat")
		}
	})
}

func TestDraw(t *testing.T) {
	c := must(New(append(Texts("a", strings.Split("abcdefghij", "")...), Texts("b", strings.Split("klmnopqrst", "")...)...), Options{}))
	small, large := must(c.Draw(1, 5, 2)), must(c.Draw(1, AllTheRest, 3, 4))
	if got := fmt.Sprint(small.Docs(), small.ClassSizes(), large.Docs(), large.ClassSizes(), slices.Max(large.Counts.WordTotals())); got != "9 [2 2] 20 [3 4] 1" {
		t.Error(got)
	}
	for _, id := range small.Labelled().IDs {
		if !slices.Contains(large.Labelled().IDs, id) {
			t.Errorf("the larger set lacks document %s", id)
		}
	}
	if slices.Equal(small.IDs, must(c.Draw(2, 5, 2)).IDs) {
		t.Error("the seed changes nothing")
	}
}

func TestTransforms(t *testing.T) {
	c := must(FromCounts([]string{"b", "a", "c"}, [][]float64{{3, 1, 0}, {2, 0, 0}}, []string{"x", ""}))
	for want, got := range map[string]*Corpus{
		"[b a c] [0 -1] [[1 1 0] [1 0 0]]":            c.Presence(),
		"[b a c] [0 -1] [[1.39 0.693 0] [1.1 0 0]]":   c.LogCounts(),
		"[b a c] [0 -1] [[7.5 2.5 0] [10 0 0]]":       must(c.ScaleLength(10)),
		"[b a c] [0 -1] [[0 0.693 0] [0 0 0]]":        must(c.WeightWords(c.IDF())),
		"[b c] [0 -1] [[3 0] [2 0]]":                  must(c.SelectWords([]int{2, 0, 2})),
		"[b a c] [-1 0 -1] [[2 0 0] [3 1 0] [2 0 0]]": must(c.Subset([]int{1, 0, 1})),
		"[b a c] [-1 -1] [[3 1 0] [2 0 0]]":           must(c.HideLabels([]int{0})),
		"[b a c] [-1] [[0 2 1]]":                      must(c.EncodeText("c a a B")),
		"[b a c] [0 -1] [[3 1 0] [2 0 0]]":            c,
		"[b] [-1 -1] [[1] [1]]":                       must(New(Texts("", "a a b", "b"), Options{MinDocs: 2})),
	} {
		if text := fmt.Sprintf("%v %v %.3g", got.Vocabulary, got.Labels, got.Counts.Dense()); text != want || got.Validate() != nil {
			t.Errorf("got %s (%v), want %s", text, got.Validate(), want)
		}
	}
}

func TestBadInput(t *testing.T) {
	c := must(New(Texts("a", "x", "y"), Options{}))
	for want, err := range map[string]error{
		"no documents":                errorOf(New(nil, Options{})),
		"vocabulary is empty":         errorOf(New(Texts("a", "!?"), Options{})),
		"document 2 is not UTF-8":     errorOf(New(Texts("a", "x", "caf\xe9"), Options{})),
		"listed twice":                errorOf(New(Texts("a", "x"), Options{Classes: []string{"a", "a"}})),
		`label "b", which is not`:     errorOf(c.Encode(Texts("b", "x"))),
		`lists "x" twice`:             errorOf(FromCounts([]string{"x", "y", "x"}, nil, nil)),
		"2 counts for 1 words":        errorOf(FromCounts([]string{"x"}, [][]float64{{1, 2}}, nil)),
		"NaN times":                   errorOf(FromCounts([]string{"x"}, [][]float64{{math.NaN()}}, nil)),
		"-1 times":                    errorOf(FromCounts([]string{"x"}, [][]float64{{-1}}, nil)),
		"no document 2":               errorOf(c.Subset([]int{2})),
		"no document -1":              errorOf(c.HideLabels([]int{-1})),
		"no word 2":                   errorOf(c.SelectWords([]int{2})),
		"test share is 20":            errorOf(c.Split(20, 1)),
		"3 folds of 2":                errorOf(c.Fold(0, 3, 1)),
		"no fold 2":                   errorOf(c.Fold(2, 2, 1)),
		"cannot draw 3 of the 2":      errorOf(c.Draw(1, 0, 3)),
		"cannot draw 2 unlabelled":    errorOf(c.Draw(1, 2, 1)),
		"length 0":                    errorOf(c.ScaleLength(0)),
		`"y" has weight -1`:           errorOf(c.WeightWords([]float64{1, -1})),
		"must ascend":                 (&Counts{Words: 2, Start: []int{0, 2}, Word: []int32{1, 0}, Value: []float64{1, 1}}).Validate(),
		"Start must rise":             (&Counts{Start: []int{0, 1}}).Validate(),
		"not into one token":          errorOf(Tokenizer{}.Contexts(nil, "two words", 1)),
		`no document contains "bank"`: errorOf(Tokenizer{}.Contexts(nil, "bank", 1)),
	} {
		wantError(t, err, want)
	}
}

func TestDisplayKeepsTextAsText(t *testing.T) {
	for _, text := range []string{"<b>", "<b> a b c d e f g h i j k l m"} {
		html := must(New(Texts("<i>", text), Options{Tokenizer: Tokenizer{Split: Spaces}})).MIMEBundle()["text/html"]
		if strings.Contains(html, "<b>") || strings.Contains(html, "<i>") || !strings.Contains(html, "&lt;b&gt;") {
			t.Error(html)
		}
	}
}
