// Package pdf prints a page through an installed Chrome, Chromium or Edge.
package pdf

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Papers are the sizes of paper by name.
var Papers = map[string]chromedp.PaperSize{"a4": chromedp.PaperA4, "letter": chromedp.PaperLetter}

const (
	margin        = 0.9 // inches
	pixelsPerInch = 96
	timeLimit     = 5 * time.Minute
	footer        = `<div style="width:100%;margin-bottom:18pt;text-align:center;font:9pt serif"><span class="pageNumber"></span> / <span class="totalPages"></span></div>`
)

//go:embed prepare.js
var prepareJS string

// Print returns the page as a PDF. It fails if a character of the page is in no installed font.
func Print(ctx context.Context, browser string, html []byte, paper chromedp.PaperSize) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	tab, stop := Start(ctx, browser)
	defer stop()
	missing, err := load(tab, html, paper)
	if err != nil {
		return nil, fmt.Errorf("opening the page in %s (%s can name another Chrome, Chromium or Edge): %w", browser, BrowserVariable, err)
	}
	if missing != "" {
		return nil, missingFont([]rune(missing))
	}
	file, err := chromedp.Run(tab, chromedp.PrintToPDF(chromedp.PDFPaper(paper), chromedp.PDFMargin(margin),
		chromedp.PDFHeaderTemplate("<span></span>"), chromedp.PDFFooterTemplate(footer),
		chromedp.PDFPrintBackground(), chromedp.PDFOutlineAndTagged(), chromedp.PDFStream()))
	if err != nil {
		return nil, fmt.Errorf("printing with %s: %w", browser, err)
	}
	return withoutTimes(file), nil
}

// load lays the page out as on paper, and returns the characters that no font has.
// The page goes over the browser's pipe, since a sandboxed browser cannot read our temporary files.
func load(tab context.Context, html []byte, paper chromedp.PaperSize) (string, error) {
	inside := func(inches float64) int64 { return int64((inches - 2*margin) * pixelsPerInch) }
	if err := chromedp.Do(tab, chromedp.EmulateViewport(inside(paper.Width), inside(paper.Height))); err != nil {
		return "", err
	}
	if _, err := chromedp.Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}); err != nil {
		return "", err
	}
	tree, err := chromedp.Call(tab, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return "", err
	}
	if _, err := chromedp.Call(tab, page.SetDocumentContent, page.SetDocumentContentParams{FrameID: tree.FrameTree.Frame.ID, HTML: string(html)}); err != nil {
		return "", err
	}
	return chromedp.Run(tab, chromedp.Evaluate[string](prepareJS, chromedp.EvalAwaitPromise))
}

func missingFont(characters []rune) error {
	remedy := "a font that has them, such as one of the Noto family (Debian and Ubuntu: apt install fonts-noto fonts-noto-color-emoji)"
	for _, r := range characters {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			remedy = "the font Noto Serif CJK (Debian and Ubuntu: apt install fonts-noto-cjk)"
		}
	}
	var names []string
	for _, r := range characters[:min(len(characters), 5)] {
		names = append(names, fmt.Sprintf("%#U", r))
	}
	if more := len(characters) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("the PDF would lack characters that no installed font has: %s. Install %s", strings.Join(names, ", "), remedy)
}

var timestamp = regexp.MustCompile(`/(?:CreationDate|ModDate) \(D:[^)]*\)`)

// withoutTimes makes a repeated export the same bytes. Spaces keep the file's offsets right.
func withoutTimes(file []byte) []byte {
	information, _, _ := bytes.Cut(file, []byte("endobj")) // the browser writes it first
	for _, stamp := range timestamp.FindAll(information, -1) {
		copy(stamp, bytes.Repeat([]byte(" "), len(stamp)))
	}
	return file
}
