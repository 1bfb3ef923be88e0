package cli

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/lib/dataset"
)

func runCorpusCommand(t *testing.T, command *cobra.Command, args ...string) (string, error) {
	var out strings.Builder
	command.SetOut(&out)
	command.SetErr(&out)
	command.SetArgs(append([]string{}, args...))
	err := command.ExecuteContext(t.Context())
	return out.String(), err
}

// withoutCorpora hides the user's corpora, and returns the empty folder that EMNB_DATA then names.
func withoutCorpora(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"EMNB_DATA", "HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, dir)
	}
	return dir
}

func TestCorpusShow(t *testing.T) {
	path := filepath.Join(withoutCorpora(t), "a.csv")
	if err := os.WriteFile(path, []byte("mood;words;day\nNA;The cats \x1b[2J;1\nbad;caf\xe9 cat;2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := runCorpusCommand(t, newCorpusShowCommand(), path, "--text=words", "--label=mood", "--unlabelled=", "--encoding=latin1", "--stop", "--stem")
	if err != nil || strings.Contains(out, "\x1b") {
		t.Fatalf("%v\n%q", err, out)
	}
	for _, want := range []string{"semicolon-separated", `columns not used: "day"`, "2 documents, 2 classes, 3 words", "cat 2 2", "2 bad 2 café cat"} {
		if !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
	if _, err := runCorpusCommand(t, newCorpusShowCommand(), "sms"); !strings.Contains(fmt.Sprint(err), "emnb corpus get sms") {
		t.Errorf("a missing public corpus: %v", err)
	}
}

func TestCorpusGet(t *testing.T) {
	data := withoutCorpora(t)
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		archive := zip.NewWriter(w)
		file, _ := archive.Create("SMSSpamCollection")
		fmt.Fprint(file, "ham\thello\nspam\twin\n")
		archive.Close()
	}))
	defer server.Close()
	sources := []dataset.Source{{Name: "sms", Title: "Tiny", Documents: 2, Credit: "its makers", Terms: "free", URL: server.URL + "/tiny.zip"}}
	get := func(args ...string) (string, error) {
		return runCorpusCommand(t, newCorpusGetCommand(&app{}, sources), args...)
	}

	for _, args := range [][]string{{}, {"sms", "other"}} {
		if _, err := get(args...); !strings.Contains(fmt.Sprint(err), "Tiny, 2 documents") || requests.Load() != 0 {
			t.Errorf("get %v: %v", args, err)
		}
	}
	for _, name := range []string{"SMS", "all"} {
		out, err := get(name)
		if err != nil || !strings.Contains(out, "its makers") || !strings.Contains(out, "2 documents in") || requests.Load() != 1 {
			t.Fatalf("get %s: %v after %d requests\n%s", name, err, requests.Load(), out)
		}
	}
	if err := os.WriteFile(filepath.Join(data, "tiny.zip"), []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := get("sms"); !strings.Contains(fmt.Sprint(err), "not an intact copy") || requests.Load() != 1 {
		t.Errorf("a damaged archive in EMNB_DATA: %v", err)
	}
}
