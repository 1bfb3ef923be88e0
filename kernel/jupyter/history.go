package jupyter

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

const (
	// historyLimit is how many cells a console can recall.
	historyLimit = 1000
	// historySession numbers this kernel's history; none is kept across restarts.
	historySession = 1
)

type historyEntry struct {
	count int
	code  string
}

type historyRequest struct {
	Output  bool   `json:"output"`
	Access  string `json:"hist_access_type"`
	Session int    `json:"session"`
	Start   int    `json:"start"`
	Stop    int    `json:"stop"`
	N       int    `json:"n"`
	Pattern string `json:"pattern"`
	Unique  bool   `json:"unique"`
}

func (s *server) remember(code string) {
	s.history = append(s.history[max(0, len(s.history)+1-historyLimit):], historyEntry{s.count, code})
}

func (s *server) recall(_ context.Context, request message) (object, error) {
	content := historyRequest{Pattern: "*"}
	if err := parse(request, &content); err != nil {
		return nil, err
	}
	glob, err := regexp.Compile("(?s)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(content.Pattern)) + "$")
	if err != nil {
		return nil, err
	}
	rows, seen := [][]any{}, map[string]bool{}
	for _, entry := range slices.Backward(s.history) {
		if content.N > 0 && len(rows) == content.N {
			break
		}
		if content.Access == "range" && !content.covers(entry.count) ||
			content.Access == "search" && (!glob.MatchString(entry.code) || content.Unique && seen[entry.code]) {
			continue
		}
		seen[entry.code] = true
		var input any = entry.code
		if content.Output {
			input = []any{entry.code, nil}
		}
		rows = append(rows, []any{historySession, entry.count, input})
	}
	slices.Reverse(rows)
	return object{"history": rows}, nil
}

// covers reports whether a range holds a cell. Session 0 is the current one, and a stop of 0 is open.
func (r historyRequest) covers(count int) bool {
	return (r.Session == 0 || r.Session == historySession) && count >= r.Start && (r.Stop == 0 || count < r.Stop)
}
