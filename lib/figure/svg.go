package figure

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

// An svg is a canvas that writes compact SVG. gonum's own writes every style in
// full, places text by a font that has no CJK, and keeps 15 digits.
type svg struct {
	height vg.Length
	body   strings.Builder
	open   string // the attributes of the path being written, which later ones may join
}

// A pen says how a line is drawn.
type pen struct {
	colour color.NRGBA
	width  vg.Length
	dashed bool
}

func (p pen) attributes() string {
	attributes := fmt.Sprintf(`stroke="%s" stroke-width="%s"`, hex(p.colour), coordinate(p.width))
	if p.dashed {
		attributes += ` stroke-dasharray="6 4"`
	}
	return attributes
}

func (s *svg) stroke(p pen, lines ...[]vg.Point) {
	for _, line := range lines {
		s.path(p.attributes(), s.polyline(line))
	}
}

// fill paints the area that the rings enclose, with an outline if edge has a width.
func (s *svg) fill(c color.NRGBA, edge pen, rings ...[]vg.Point) {
	attributes := `fill="` + hex(c) + `"`
	if c.A != 0xff {
		attributes += fmt.Sprintf(` fill-opacity="%.2f"`, float64(c.A)/0xff)
	}
	if edge.width > 0 {
		attributes += " " + edge.attributes()
	}
	for _, ring := range rings {
		if len(ring) > 2 {
			s.path(attributes, s.polyline(ring)+"z")
		}
	}
}

func (s *svg) box(c color.NRGBA, a, b vg.Point) {
	s.path(`fill="`+hex(c)+`"`, "M"+s.point(a)+"H"+coordinate(b.X)+"V"+coordinate(s.height-b.Y)+"H"+coordinate(a.X)+"z")
}

// dots draws discs as lines of no length with round ends, and each place only once.
func (s *svg) dots(c color.NRGBA, diameter vg.Length, points ...vg.Point) {
	attributes := pen{colour: c, width: diameter}.attributes() + ` stroke-linecap="round"`
	drawn := map[[2]int]bool{}
	for _, p := range points {
		if pixel := [2]int{int(p.X + 1e-6), int(p.Y + 1e-6)}; !drawn[pixel] {
			drawn[pixel] = true
			s.path(attributes, "M"+s.point(p)+"h0")
		}
	}
}

func (s *svg) path(attributes, data string) {
	if s.open != attributes {
		s.closePath()
		s.body.WriteString("<path " + attributes + ` d="`)
		s.open = attributes
	}
	s.body.WriteString(data)
}

func (s *svg) closePath() {
	if s.open != "" {
		s.body.WriteString(`"/>`)
		s.open = ""
	}
}

func (s *svg) polyline(points []vg.Point) string {
	var pairs []string
	for _, p := range simplify(thin(points)) {
		pairs = append(pairs, s.point(p))
	}
	return "M" + strings.Join(pairs, " ")
}

// point writes p, whose y grows upwards, in SVG's coordinates.
func (s *svg) point(p vg.Point) string { return coordinate(p.X) + " " + coordinate(s.height-p.Y) }

// coordinate keeps one decimal. The offset makes exact halves, which are common,
// round alike on processors that differ in the last bit.
func coordinate(x vg.Length) string {
	return strconv.FormatFloat(math.Floor(float64(x)*10+0.500001)/10, 'f', -1, 64)
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// An anchor is the part of a text that lies at its point.
type anchor string

const (
	middle anchor = ""
	start  anchor = "start"
	end    anchor = "end"
)

// A lettering says how a text is drawn.
type lettering struct {
	size    vg.Length
	colour  color.NRGBA
	anchor  anchor
	bold    bool
	halo    bool    // a white outline, to stand out from lines beneath
	degrees float64 // anticlockwise
}

// text writes one line, centred vertically on at. The viewer aligns it, so a
// font other than the one measured does no harm.
func (s *svg) text(line string, at vg.Point, l lettering) {
	s.closePath()
	baseline := vg.Point{X: at.X, Y: at.Y - 0.35*l.size}
	fmt.Fprintf(&s.body, `<text x="%s" y="%s" fill="%s"`, coordinate(baseline.X), coordinate(s.height-baseline.Y), hex(l.colour))
	for _, a := range []struct {
		needed bool
		text   string
	}{
		{l.size != tickSize, ` font-size="` + coordinate(l.size) + `"`},
		{l.anchor != middle, ` text-anchor="` + string(l.anchor) + `"`},
		{l.bold, ` font-weight="bold"`},
		{l.halo, ` stroke="#fff" stroke-width="3" stroke-opacity=".8" paint-order="stroke"`},
		{l.degrees != 0, fmt.Sprintf(` transform="rotate(%.0f %s)"`, -l.degrees, s.point(at))},
	} {
		if a.needed {
			s.body.WriteString(a.text)
		}
	}
	s.body.WriteString(">" + xmlEscaper.Replace(printable(line)) + "</text>")
}

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// document has its own white ground, since an image cannot follow the page's theme.
func (s *svg) document(description string) string {
	s.closePath()
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]s" viewBox="0 0 %[1]d %[2]s"`+
		` role="img" aria-label="%[3]s" style="max-width:100%%;height:auto" fill="none" stroke-linejoin="round"`+
		` font-family="Helvetica,Arial,'Liberation Sans',sans-serif" font-size="%[4]d" text-anchor="middle">`+
		`<rect width="%[1]d" height="%[2]s" rx="6" fill="#fff"/>%[5]s</svg>`,
		pageWidth, coordinate(s.height), xmlEscaper.Replace(description), tickSize, s.body.String())
}
