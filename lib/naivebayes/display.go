package naivebayes

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/emnb/emnb/lib/show"
)

// A table has a column for each class up to this many.
const maxShownClasses = 6

// MIMEBundle displays the parameters of a small model, and a summary of a large one.
func (m *Model) MIMEBundle() map[string]string { return m.Table().MIMEBundle() }

// String returns [Model.Table] as plain text.
func (m *Model) String() string { return m.Table().String() }

// Table lists the parameters of a small model, as fractions where they are short.
// For a large model it lists each class with its most telling words.
func (m *Model) Table() *show.Table {
	title := fmt.Sprintf("Naive Bayes (%v)", m.options)
	if m.vocabulary.Len() > maxListedWords || len(m.prior) > maxShownClasses {
		return m.summary(title)
	}
	exact := true
	fill := func(cell func(value float64, fraction *big.Rat) any) *show.Table {
		t := show.NewTable(title, append([]string{"probability"}, m.stats.Classes...)...)
		t.Add(row("class prior", len(m.prior), func(c int) any { return cell(m.Prior(c), m.PriorFraction(c)) })...)
		for w, word := range m.vocabulary.Words() {
			t.Add(row(word, len(m.prior), func(c int) any { return cell(m.Prob(w, c), m.ProbFraction(w, c)) })...)
		}
		return t
	}
	t := fill(func(value float64, fraction *big.Rat) any {
		exact = exact && readable(fraction)
		return fraction.RatString() + " = " + show.Number(value, 4)
	})
	if !exact {
		t = fill(func(value float64, _ *big.Rat) any { return value })
	}
	return t
}

// CountTable lists the statistics: the documents of each class, and each of the first 32 words.
func (m *Model) CountTable() *show.Table {
	title := "Tokens of each word"
	if m.options.Event == Bernoulli {
		title = "Documents that contain each word"
	}
	k, words := len(m.prior), m.vocabulary.Len()
	t := show.NewTable(title, append([]string{""}, m.stats.Classes...)...)
	for w := range min(words, maxListedWords) {
		t.Add(row(m.vocabulary.Word(w), k, func(c int) any { return m.WordCount(w, c) })...)
	}
	if m.options.Event == Multinomial {
		t.Add(row(show.Bold{Value: "all tokens"}, k, func(c int) any { return m.TokenCount(c) })...)
	}
	t.Add(row(show.Bold{Value: "all documents"}, k, func(c int) any { return m.ClassCount(c) })...)
	if words > maxListedWords {
		t.Note = fmt.Sprintf("The first %d of %d words.", maxListedWords, words)
	}
	return t
}

func (m *Model) summary(title string) *show.Table {
	t := show.NewTable(title, "class", "documents", "prior", "most telling words")
	for c, telling := range m.TellingWords(6).Words {
		words := make([]string, len(telling))
		for i, word := range telling {
			words[i] = word.Word
		}
		t.Add(m.stats.Classes[c], m.ClassCount(c), m.Prior(c), strings.Join(words, ", "))
	}
	t.Note = fmt.Sprintf("%d words.", m.vocabulary.Len())
	return t
}

// Table lists the words with their log odds: classes side by side if they are few, and otherwise one a row.
func (t Telling) Table() *show.Table {
	const title = "Most telling words, with the log odds that each adds"
	label := func(w TellingWord) string { return fmt.Sprintf("%s (%.2f)", w.Word, w.LogOdds) }
	if len(t.Classes) > maxShownClasses {
		table := show.NewTable(title, "class", "words")
		for c, words := range t.Words {
			labels := make([]string, len(words))
			for i, w := range words {
				labels[i] = label(w)
			}
			table.Add(t.Classes[c], strings.Join(labels, ", "))
		}
		return table
	}
	table := show.NewTable(title, t.Classes...)
	for c, words := range t.Words {
		for i, w := range words {
			if i == len(table.Rows) {
				table.Add(make([]any, len(t.Classes))...)
			}
			table.Rows[i][c] = label(w)
		}
	}
	return table
}

// MIMEBundle displays [Telling.Table].
func (t Telling) MIMEBundle() map[string]string { return t.Table().MIMEBundle() }

// String returns [Telling.Table] as plain text.
func (t Telling) String() string { return t.Table().String() }

func row(name any, n int, cell func(i int) any) []any {
	cells := []any{name}
	for i := range n {
		cells = append(cells, cell(i))
	}
	return cells
}
