package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// thin keeps the first, lowest, highest and last point of each run that stays
// within half a pixel across, so that a line's size is bounded by the picture's.
func thin(points []vg.Point) []vg.Point {
	var kept []vg.Point
	for from := 0; from < len(points); {
		low, high, to := from, from, from
		for ; to < len(points) && math.Abs(float64(points[to].X-points[from].X)) < 0.499; to++ {
			if points[to].Y < points[low].Y {
				low = to
			}
			if points[to].Y > points[high].Y {
				high = to
			}
		}
		for _, i := range slices.Compact([]int{from, min(low, high), max(low, high), to - 1}) {
			kept = append(kept, points[i])
		}
		from = to
	}
	return kept
}

// simplify drops points that lie on the line between their neighbours. From each
// point it keeps, it goes on while one direction passes close to all that follow.
func simplify(points []vg.Point) []vg.Point {
	const tolerance = 0.12
	if len(points) < 3 {
		return points
	}
	kept := []vg.Point{points[0]}
	var heading, left, right, reach float64 // left and right bound the direction, relative to heading
	for i := 1; i < len(points); i++ {
		d := points[i].Sub(kept[len(kept)-1])
		length, angle := math.Hypot(float64(d.X), float64(d.Y)), math.Atan2(float64(d.Y), float64(d.X))
		if reach == 0 {
			if length > tolerance {
				heading, left, right, reach = angle, tolerance/length, -tolerance/length, length
			}
			continue
		}
		turn := math.Remainder(angle-heading, 2*math.Pi)
		if turn > left || turn < right || length < reach-tolerance {
			i--
			kept, reach = append(kept, points[i]), 0
			continue
		}
		left, right, reach = min(left, turn+tolerance/length), max(right, turn-tolerance/length), max(reach, length)
	}
	return append(kept, points[len(points)-1])
}
