package sparse

import "math"

const (
	fractionBits = 52
	centreBits   = 8
	centreShift  = fractionBits - centreBits
)

// Power raises many numbers to one exponent β in (0, 1], to within a few units of rounding
// and some twenty times as fast as math.Pow. It writes x = 2^e · c · (1 + r), where c is one
// of 256 centres, looks up (2^e)^β and c^β, and sums the binomial series for the tiny r.
type Power struct {
	binade [1 << 11]float64
	centre [1 << centreBits]struct{ inverse, power float64 }
	series [5]float64 // the coefficients of r to r⁵
}

// NewPower prepares the tables for β.
func NewPower(beta float64) *Power {
	p := new(Power)
	for biased := 1; biased < len(p.binade)-1; biased++ {
		e := float64(biased - 1023)
		product := e * beta
		p.binade[biased] = math.Exp2(product) * (1 + math.Ln2*math.FMA(e, beta, -product))
	}
	for i := range p.centre {
		c := 1 + (float64(i)+0.5)/(1<<centreBits)
		p.centre[i].inverse, p.centre[i].power = 1/c, math.Pow(c, beta)
	}
	coefficient := 1.0
	for i := range p.series {
		coefficient *= (beta - float64(i)) / float64(i+1)
		p.series[i] = coefficient
	}
	return p
}

// Apply sets dst[i] to x[i]^β, for finite x that is not negative. Subnormal numbers count as 0.
func (p *Power) Apply(dst, x []float64) {
	const one = 1023 << fractionBits
	dst = dst[:len(x)]
	c1, c2, c3, c4, c5 := p.series[0], p.series[1], p.series[2], p.series[3], p.series[4]
	for i, v := range x {
		bits := math.Float64bits(v)
		centre := &p.centre[uint8(bits>>centreShift)]
		offset := math.Float64frombits(one|bits&(1<<centreShift-1)) - (1 + 0.5/(1<<centreBits))
		r := offset * centre.inverse
		square := r * r
		base := p.binade[bits>>fractionBits&(1<<11-1)] * centre.power
		dst[i] = base * (1 + (r*c1 + square*(c2+r*c3+square*(c4+r*c5))))
	}
}
