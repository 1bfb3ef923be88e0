package show_test

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/emnb/emnb/lib/show"
	"golang.org/x/net/html"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

func ExampleTable() {
	show.NewTable("Words", "word", "count", "exact", "share").
		Add("good", 3.0, big.NewRat(3, 4), 0.75).
		Add("退屈", show.Bold{Value: 1.0}, big.NewRat(1, 1), 1e-7).
		Add("two\nlines", 0.0, nil, math.Copysign(0, -1)).
		Show()
	// Output:
	// Words
	// word        count  exact     share
	// ----------  -----  -----  --------
	// good            3    3/4    0.7500
	// 退屈            1      1  1.00e-07
	// two\nlines      0           0.0000
}

func ExampleValue() {
	show.Value(mat.NewDense(2, 2, []float64{1, 0.5, 2, math.Inf(-1)}), (*show.Table)(nil))
	// Output:
	//    0       1
	// -  -  ------
	// 0  1  0.5000
	// 1  2      -∞
	// 2 × 2
	// <nil>
}

func ExampleSlider() {
	slider := show.NewSlider("Squares")
	for _, n := range []string{"1", "2", "3", "4", "5"} {
		slider.Add("n = "+n, n+"²")
	}
	slider.Print = []int{1, 4}
	slider.Show()
	// Output:
	// Squares
	//
	// [n = 2]
	// 2²
	//
	// [n = 5]
	// 5²
}

func TestNoNumberIsShownAsZero(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, decimals := rapid.Float64().Draw(t, "x"), rapid.IntRange(0, 8).Draw(t, "decimals")
		if text := show.Number(x, decimals); (strings.Trim(text, "-0.") == "") != (x == 0) {
			t.Fatalf("%v is %s", x, text)
		}
	})
}

// tags returns the elements and attribute names of a bundle's HTML.
func tags(v any) (names string) {
	for z := html.NewTokenizer(strings.NewReader(show.Bundle(v)["text/html"])); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Type == html.StartTagToken {
			names += " " + token.Data
			for _, a := range token.Attr {
				names += "." + a.Key
			}
		}
	}
	return names
}

func TestTextIsNeverMarkup(t *testing.T) {
	everywhere := func(s string) any {
		table := show.Table{Title: s, Header: []string{s}, Rows: [][]any{{s, show.Bold{Value: s}}, {}}, Note: s}
		return show.NewSlider(s).Add(s, s, show.Beside(table, show.Verdict(false, s, s), picture(s)))
	}
	want := tags(everywhere("text"))
	pieces := rapid.SampledFrom([]string{"<b>", "</div>", `" onclick="x`, "'", "&", "<!--", "$", "\n", "漢", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOfN(pieces, 1, 5).Draw(t, "text"), "")
		if got := tags(everywhere(s)); got != want {
			t.Fatalf("got %s\nwant %s", got, want)
		}
	})
}

type picture string

func (p picture) MIMEBundle() map[string]string { return show.Picture(string(p), string(p), string(p)) }
