package carry

import (
	"cmp"
	"errors"
	"slices"
)

// region is a stretch of memory made of nodes that overlap.
type region struct {
	extent
	nodes []*node
	// cover is the largest element with pointers. In safe Go the region is an array of it.
	cover   *layout
	owner   *group
	visitor int
	address uint64 // in the saved group
}

// group is a set of variables that share memory, with the regions they reach.
type group struct {
	members []*root
	regions []*region
}

// groups marks the variables that are lost, measures the others, and sorts them into groups.
func (g *graph) groups(roots []root) ([]*group, error) {
	var kept []*root
	for i := range roots {
		r := &roots[i]
		g.walk(r.node, func(n *node) { r.Lost = cmp.Or(r.Lost, n.lost) })
		if r.Lost == "" {
			kept = append(kept, r)
		}
	}
	// Walking from one node that links to all visits what they share only once.
	all := &node{}
	for _, r := range kept {
		all.links = append(all.links, link{to: r.node})
	}
	var nodes []*node
	g.walk(all, func(n *node) { nodes = append(nodes, n) })
	if err := merge(nodes[1:]); err != nil {
		return nil, err
	}
	var groups []*group
	for _, r := range kept {
		groups = append(groups, g.claim(r))
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return g.members == nil }), nil
}

// merge gives every node its region.
func merge(nodes []*node) error {
	slices.SortFunc(nodes, func(a, b *node) int { return cmp.Compare(a.start(), b.start()) })
	for len(nodes) > 0 {
		r := &region{extent: nodes[0].extent}
		count := 0
		for ; count < len(nodes) && nodes[count].start() < r.end(); count++ {
			n := nodes[count]
			n.region, r.size = r, max(r.size, n.end()-r.start())
			if n.elem.pointers && (r.cover == nil || n.elem.size > r.cover.size) {
				r.cover = n.elem
			}
		}
		if r.cover != nil && r.size%r.cover.size != 0 {
			return errors.New("cannot keep a " + r.cover.typ.String() + " whose memory is also used as another type")
		}
		r.nodes, nodes = nodes[:count], nodes[count:]
	}
	return nil
}

// claim measures a variable and returns its group, which absorbs any that it shares with.
func (g *graph) claim(r *root) *group {
	own := &group{members: []*root{r}}
	needs := map[Symbol]bool{}
	g.walk(r.node, func(n *node) {
		r.Size += n.text
		for _, l := range n.links {
			if l.symbol != nil && !needs[*l.symbol] {
				needs[*l.symbol] = true
				r.Needs = append(r.Needs, *l.symbol)
			}
		}
		if n.region.visitor == g.visits {
			return
		}
		n.region.visitor = g.visits
		r.Size += int64(n.region.size)
		switch other := n.region.owner; other {
		case own:
		case nil:
			n.region.owner = own
			own.regions = append(own.regions, n.region)
		default:
			own.absorb(other)
		}
	})
	if r.typ.Size() == 0 {
		r.Size = 0
	}
	return own
}

func (g *group) absorb(other *group) {
	for _, r := range other.regions {
		r.owner = g
	}
	g.members = append(g.members, other.members...)
	g.regions = append(g.regions, other.regions...)
	*other = group{}
}
