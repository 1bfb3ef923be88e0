package prose

import (
	"fmt"
	"strings"
)

// Limits on Markdown. The parser's time grows with the square of each.
const (
	// MaxDepth bounds the lists and quotations around a line.
	MaxDepth = 100
	// MaxMarks bounds the brackets, backticks and emphasis marks of one paragraph.
	MaxMarks = 10_000
)

func checkLimits(source string) error {
	number, marks := 0, 0
	for line := range strings.Lines(source) {
		number++
		margin := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789"))]
		if strings.Count(margin, ">")+strings.Count(margin, "- ")+strings.Count(margin, "+ ")+
			strings.Count(margin, "* ")+strings.Count(margin, ". ")+strings.Count(margin, ") ") > MaxDepth {
			return fmt.Errorf("line %d is nested over the limit of %d levels", number, MaxDepth)
		}
		// A list's items and a table's rows are parsed one by one.
		if text := strings.TrimSpace(line); text == "" || text[0] == '|' || strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ") {
			marks = 0
		}
		for i := range len(line) {
			if strings.IndexByte("[<*_~`", line[i]) >= 0 {
				marks++
			}
		}
		if marks > MaxMarks {
			return fmt.Errorf("the paragraph at line %d is over the limit of %d Markdown marks", number, MaxMarks)
		}
	}
	return nil
}
