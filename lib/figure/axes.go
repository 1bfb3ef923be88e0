package figure

import (
	"fmt"
	"math"
	"strconv"
)

// Axes names and bounds a plot. The zero value fits the data.
type Axes struct {
	Title, X, Y    string
	LogX, LogY     bool
	XRange, YRange [2]float64 // from and to; fix them to keep the frames of a slider steady
	XTicks         []float64  // in place of round numbers
	Square         bool       // equal height and width, so that equal ranges keep angles true
}

// A scale is one axis as it will be drawn.
type scale struct {
	label    string
	from, to float64
	log      bool
	ticks    []tick
}

type tick struct {
	value float64
	label string
}

// An extent is the span of the values on one axis.
type extent struct {
	log       bool
	low, high float64
	count     int
	fractions bool // not all values are whole
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// holds reports whether the axis has a place for v. The limit keeps differences finite.
func (e extent) holds(v float64) bool { return math.Abs(v) <= 1e300 && (!e.log || v >= 1e-300) }

func (e *extent) add(values ...float64) {
	for _, v := range values {
		if !e.holds(v) {
			continue
		}
		if e.count == 0 {
			e.low, e.high = v, v
		}
		e.low, e.high, e.count = min(e.low, v), max(e.high, v), e.count+1
		e.fractions = e.fractions || v != math.Trunc(v)
	}
}

// scale returns the axis over the fixed range or, if that is zero, over the
// extent and a share pad of it more at each end.
func (e extent) scale(label string, fixed [2]float64, pad float64) (scale, error) {
	s := scale{label: label, from: fixed[0], to: fixed[1], log: e.log}
	if fixed == [2]float64{} {
		s.from, s.to = e.padded(pad)
	} else if !e.holds(s.from) || !e.holds(s.to) || s.to-s.from <= resolution(s.from, s.to) {
		return s, fmt.Errorf("an axis cannot run from %v to %v", s.from, s.to)
	}
	if s.log && s.to/s.from > 4 {
		s.ticks = logTicks(s.from, s.to)
	} else {
		s.ticks = linearTicks(s.from, s.to, !e.fractions && e.high-e.low >= 2 && s.to-s.from >= 2)
	}
	return s, nil
}

// value writes v with as many decimals as give the largest values on the scale
// that many digits. Only what is exactly whole is written without decimals.
func (sc scale) value(v float64, digits int) string {
	size := max(math.Abs(sc.from), math.Abs(sc.to))
	decimals := digits - int(math.Ceil(math.Log10(size/2)))
	if size >= 1e9 || decimals > 5 || !finite(v) {
		return number(v)
	}
	if v == math.Trunc(v) {
		decimals = 0
	}
	return minus(strconv.FormatFloat(v*nudge+0, 'f', max(decimals, 0), 64))
}

// resolution is the shortest range around these values that ticks can divide.
func resolution(a, b float64) float64 { return max(1e-12*max(math.Abs(a), math.Abs(b)), 1e-300) }

func (e extent) padded(pad float64) (from, to float64) {
	constant := e.high-e.low <= resolution(e.low, e.high)
	switch {
	case e.log && constant:
		return e.low / 2, e.high * 2
	case e.log:
		factor := min(math.Pow(e.high/e.low, pad), 100)
		return e.low / factor, e.high * factor
	case constant && math.Abs(e.low) < 1e-290:
		return -1, 1
	case constant:
		return e.low - math.Abs(e.low)/10, e.high + math.Abs(e.high)/10
	}
	return e.low - pad*(e.high-e.low), e.high + pad*(e.high-e.low)
}

// linearTicks returns about six multiples of 1, 2 or 5 times a power of ten.
func linearTicks(from, to float64, whole bool) (ticks []tick) {
	size := max(math.Abs(from), math.Abs(to))
	rough := (to - from) / 7.001
	if size/rough > 1e4 || size >= 1e5 { // long labels
		rough = (to - from) / 5.001
	}
	if whole {
		rough = max(rough, 1)
	}
	exponent := int(math.Floor(math.Log10(rough) + 1e-9))
	step := math.Pow10(exponent)
	switch {
	case rough > 5*step:
		step, exponent = 10*step, exponent+1
	case rough > 2*step:
		step *= 5
	case rough > step:
		step *= 2
	}
	for k := math.Ceil(from/step - 1e-9); k <= to/step+1e-9; k++ {
		v := k*step + 0 // adding 0 turns -0 into 0
		label := strconv.FormatFloat(v, 'f', max(-exponent, 0), 64)
		if size >= 1e9 || size < 1e-4 {
			label = strconv.FormatFloat(v, 'g', 14, 64)
		}
		ticks = append(ticks, tick{value: min(max(v, from), to), label: minus(label)})
	}
	return ticks
}

// logTicks returns powers of ten, and 2 and 5 times them where there are few.
func logTicks(from, to float64) (ticks []tick) {
	low, high := math.Log10(from), math.Log10(to)
	multiples, stride := []float64{1}, int((high-low)/8)+1
	if high-low < 2.9 {
		multiples = []float64{1, 2, 5}
	}
	for exponent := int(math.Floor(low/float64(stride))) * stride; float64(exponent) <= high+1e-9; exponent += stride {
		for _, m := range multiples {
			if v := m * math.Pow10(exponent); v >= from*(1-1e-9) && v <= to*(1+1e-9) {
				ticks = append(ticks, tick{value: min(max(v, from), to), label: number(v)})
			}
		}
	}
	return ticks
}
