package figure

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Triangle draws the simplex of three probabilities, shaded by the height of f
// unless f is nil. Each corner is where the probability of that name is 1.
//
// The x and y of a layer are the first two probabilities.
func Triangle(title string, corners [3]string, f func(p []float64) float64, layers ...Layer) Figure {
	var p page
	if f != nil {
		unit := [2]float64{0, 1}
		onSimplex := func(x, y float64) float64 {
			rest := 1 - x - y
			if rest < 1e-12 {
				rest = 0
			}
			return f([]float64{x, y, rest})
		}
		layers = append([]Layer{newMesh(onSimplex, unit, unit, true).contours(nil)}, layers...)
	}
	if slices.ContainsFunc(layers, func(l Layer) bool { return l.kind == hLineKind || l.kind == vLineKind }) {
		return failed(title, errors.New("a triangle has no horizontal or vertical axis to draw a line across"))
	}
	if err := problem(layers); err != nil {
		return failed(title, err)
	}
	const side, labelRoom = 340, 24
	height := vg.Length(side * math.Sqrt(3) / 2)
	colours := colours(layers)
	p.title, p.legend, p.note = title, legend(layers, colours), undrawn(unplaced(layers, extent{}, extent{}))
	return p.draw("Simplex", height+2*labelRoom, describe(corners[0], corners[1], layers), func(s *svg, c draw.Canvas) {
		left := vg.Point{X: c.Center().X - side/2, Y: c.Min.Y + labelRoom}
		right, top := left.Add(vg.Point{X: side}), left.Add(vg.Point{X: side / 2, Y: height})
		fr := &frame{svg: s, canvas: c, place: func(x, y float64) vg.Point {
			return top.Add(left.Sub(top).Scale(vg.Length(x))).Add(right.Sub(top).Scale(vg.Length(y)))
		}}
		for i, at := range []vg.Point{left.Sub(vg.Point{Y: 15}), right.Sub(vg.Point{Y: 15}), top.Add(vg.Point{Y: 14})} {
			name := shorten(corners[i], labelSize, pageWidth-side-8)
			s.text(name, at, lettering{size: labelSize, colour: ink})
			half := vg.Point{X: textWidth(name, labelSize) / 2, Y: labelSize / 2}
			fr.labels = append(fr.labels, vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)})
		}
		rest := 0
		if f != nil {
			fr.contours(layers[0].regions)
			rest = 1
		}
		fr.line(pen{colour: grey, width: 1.2}, []vg.Point{left, right, top, left})
		fr.draw(layers[rest:], colours[rest:])
	})
}
