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
		if depth(line) > MaxDepth {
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

// depth estimates the lists and quotations around a line that starts an item, at two columns a level.
func depth(line string) int {
	margin := Margin(line[:min(len(line), 10*MaxDepth)])
	if strings.TrimSpace(margin) == "" {
		return 0
	}
	return max(strings.Count(margin, ">"), (len(margin)+3*strings.Count(margin, "\t"))/2)
}
