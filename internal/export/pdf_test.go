package export_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/export"
	"github.com/emnb/emnb/internal/need"
)

func poppler(t *testing.T, tool string, args ...string) string {
	t.Helper()
	out, err := exec.Command(need.Program(t, tool), args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestPDF(t *testing.T) {
	browser(t)
	job := newJob(t, report, export.PDF)
	job.Paper = "letter"
	path, content := run(t, job)
	wantAll(t, poppler(t, "pdfinfo", path), "漢字の報告書", "612 x 792")
	// Only what lies inside the margins is read, so a line that is cut loses its end.
	text := poppler(t, "pdftotext", "-raw", "-x", "60", "-y", "0", "-W", "492", "-H", "792", path, "-")
	wantAll(t, strings.Join(strings.Fields(text), ""), "漢字の報告書", "本文の漢字", "注釈", "出力<b>", "日本語", "図の文字",
		"FENCEEND", "CODEEND", "終端", "LASTCOLUMN", "SECRETWORD", "firstframe", "fourthframe", "1/", "2/")
	if strings.Contains(text, "third frame") {
		t.Error("the slider prints a frame that was not chosen")
	}
	if _, again := run(t, job); again != content {
		t.Error("a second export has other bytes")
	}
}

func TestPDFNamesAMissingFont(t *testing.T) {
	browser(t)
	// No common font has this character of CJK extension H.
	_, err := newJob(t, source(t, "a.md", "漢字 \U00031350"), export.PDF).Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "has: U+31350") || !strings.Contains(err.Error(), "Noto Serif CJK") {
		t.Errorf("got %v", err)
	}
}
