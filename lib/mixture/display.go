package mixture

import (
	"fmt"
	"strings"

	"github.com/emnb/emnb/lib/show"
)

// Table lists the parameters, or a summary of many, with how EM ended and how counts are prepared.
func (m *Model) Table() *show.Table {
	t := m.theta.Table()
	t.Title = fmt.Sprintf("Mixture of %d components (%v)", m.k(), m.theta.Options())
	notes := []string{m.Trace.String()}
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	note(m.features.presence, "repeats removed")
	note(m.features.idf != nil, "TF-IDF")
	note(m.features.selected != nil, fmt.Sprintf("%d of %d words selected", len(m.features.selected), m.features.vocabulary.Len()))
	note(m.features.length > 0, fmt.Sprintf("lengths scaled to %.4g", m.features.length))
	note(m.beta != 1, fmt.Sprintf("β = %.3g", m.beta))
	t.Note = strings.TrimSpace(t.Note + " EM: " + strings.Join(notes, "; ") + ".")
	return t
}

// MIMEBundle displays [Model.Table].
func (m *Model) MIMEBundle() map[string]string { return m.Table().MIMEBundle() }

// String returns [Model.Table] as plain text.
func (m *Model) String() string { return m.Table().String() }

// String describes the problem in a line.
func (p *Problem) String() string {
	return fmt.Sprintf("EM problem: %d documents, %d words, %d components (%v)", p.corpus.Docs(), p.corpus.Vocabulary.Len(), p.k(), p.bayes)
}
