package figure

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/emnb/emnb/lib/show"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// boldWidth is how much wider bold text runs.
const boldWidth = 1.08

// printable replaces what XML forbids or one line cannot hold.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && unicode.IsControl(r):
			return ' '
		case unicode.IsControl(r) || r == 0xfffe || r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

var liberationSans = sync.OnceValue(func() *opentype.Font {
	face, _ := opentype.Parse(liberationsansregular.TTF) // The font is built in, and every test measures with it.
	return face
})

// textWidth measures by Liberation Sans, which has the widths of Helvetica and
// Arial. It has no CJK characters; in every font they are one em wide.
func textWidth(s string, size vg.Length) (width vg.Length) {
	face := font.Face{Font: font.Font{Size: size}, Face: liberationSans()}
	for _, r := range printable(s) {
		switch show.Width(string(r)) {
		case 1:
			width += face.Width(string(r))
		case 2:
			width += size
		}
	}
	return width
}

func widest(labels []string, size vg.Length) (width vg.Length) {
	for _, label := range labels {
		width = max(width, textWidth(label, size))
	}
	return width
}

// fitting returns the length of the longest start of s that is no wider than room.
func fitting(s string, size, room vg.Length) int {
	for i, r := range s {
		if room -= textWidth(string(r), size); room < 0 {
			return i
		}
	}
	return len(s)
}

// shorten ends s with an ellipsis if it is wider than room.
func shorten(s string, size, room vg.Length) string {
	if fitting(s, size, room) == len(s) {
		return s
	}
	return s[:fitting(s, size, room-size)] + "…"
}

// wrap breaks s into lines, at a space if the second half of the line has one.
func wrap(s string, size, room vg.Length) (lines []string) {
	for s = strings.TrimSpace(printable(s)); s != ""; {
		n := fitting(s, size, room)
		if space := strings.LastIndexByte(s[:n], ' '); n < len(s) && space > n/2 {
			n = space
		}
		lines, s = append(lines, s[:n]), strings.TrimSpace(s[n:])
	}
	return lines
}

// nudge makes exact halves round alike on every processor.
const nudge = 1 + 1e-12

// number writes a value for a label, with three significant digits or all of its whole part.
func number(x float64) string {
	switch size := math.Abs(x); {
	case x == 0:
		return "0"
	case size >= 100 && size < 1e9:
		return minus(strconv.FormatFloat(x*nudge, 'f', 0, 64))
	}
	return minus(strconv.FormatFloat(x*nudge, 'g', 3, 64))
}

func minus(s string) string { return strings.ReplaceAll(s, "-", "−") }
