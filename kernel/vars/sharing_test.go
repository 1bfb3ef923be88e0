package vars_test

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/emnb/emnb/kernel/vars"
)

type cell struct {
	n     int
	grid  [4]int
	word  string
	next  *cell
	inner *int
	part  []int
	peers []cell
	table map[*cell]*int
	boxed any
}

// world applies steps that tangle its cells and then change them through the aliases.
type world struct {
	cells []cell
	first cell
}

func (w *world) step(op, i, j int) {
	a, b := &w.cells[i%len(w.cells)], &w.cells[j%len(w.cells)]
	switch op {
	case 0:
		a.next = b
	case 1:
		a.next = &w.first
	case 2:
		a.inner = &b.grid[j%4]
	case 3:
		a.part = b.grid[i%4 : 4 : 4]
	case 4:
		a.peers = w.cells[j%len(w.cells):]
	case 5:
		a.table = map[*cell]*int{b: &b.n}
	case 6:
		a.table = b.table
	case 7:
		a.boxed = *b
	case 8:
		a.boxed = b
	case 9:
		w.first = *b
	case 10:
		a.part = append(b.part[:len(b.part)/2], i)
	case 11:
		a.word = strings.Repeat(strconv.Itoa(j), i) + b.word[len(b.word)/2:]
	case 12:
		a.word = b.word[len(b.word)/3:]
	default:
		a.touch(i, b)
	}
}

func (c *cell) touch(n int, key *cell) {
	if c.next != nil {
		c.next.n += n
	}
	for _, p := range []*int{c.inner, c.table[key]} {
		if p != nil {
			*p += n
		}
	}
	for i := range c.part {
		c.part[i]++
	}
	if len(c.peers) > 0 {
		c.peers[0].n++
	}
	if p, ok := c.boxed.(*cell); ok {
		p.grid[0]++
	} else if v, ok := c.boxed.(cell); ok && v.inner != nil {
		*v.inner++
	}
}

func (w *world) String() string {
	var b strings.Builder
	for _, c := range append(slices.Clone(w.cells), w.first) {
		fmt.Fprintln(&b, c.n, c.grid, c.word, c.part, cap(c.part), len(c.peers), len(c.table), reflect.TypeOf(c.boxed))
	}
	return b.String()
}

func TestCarryingChangesNoProgram(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{1, 3, 50}).Draw(t, "size")
		plain, moved := &world{cells: make([]cell, size)}, &world{cells: make([]cell, size)}
		store := vars.NewStore(dir)
		state := load(t, store, nil)
		for range 3 {
			for _, s := range rapid.SliceOfN(rapid.IntRange(0, 18*50*50), 30, 30).Draw(t, "steps") {
				plain.step(s%18, s/18%50, s/900)
				moved.step(s%18, s/18%50, s/900)
			}
			save(t, store, state, names{"cells": &moved.cells, "first": &moved.first})
			moved = &world{}
			state = load(t, store, names{"cells": &moved.cells, "first": &moved.first})
		}
		if moved.String() != plain.String() {
			t.Fatalf("got\n%vwant\n%v", moved, plain)
		}
	})
}

func TestSharingJoinsVariables(t *testing.T) {
	all, text := []int{1, 2, 3, 4}, strings.Repeat("shared text ", 20)
	head, tail, last, apart, same := all[:1:1], all[1:], &all[3], []int{1}, text
	var one, uno any = 1, 1
	store := storeOf(t, names{"head": &head, "tail": &tail, "last": &last, "apart": &apart, "text": &text, "same": &same, "one": &one, "uno": &uno})
	for name, want := range map[string]string{"last": "last tail", "head": "head", "text": "text", "one": "one"} {
		if got := strings.Join(store.Sharing([]string{name}), " "); got != want {
			t.Errorf("%s shares with %q, want %q", name, got, want)
		}
	}
}

func TestPartOfAValueLoadsWithoutTheRest(t *testing.T) {
	whole := &cell{word: "kept", boxed: cell{}, grid: [4]int{1, 2, 3, 4}}
	word, part := &whole.word, whole.grid[2:]
	store := storeOf(t, names{"whole": &whole, "word": &word, "part": &part})
	word, part = nil, nil
	state := load(t, store, names{"word": &word, "part": &part})
	runtime.GC()
	if *word != "kept" || !slices.Equal(part, []int{3, 4}) {
		t.Errorf("got %q and %v", *word, part)
	}
	save(t, store, state, names{"word": &word, "part": &part})
	if _, ok := store.Lookup("whole"); ok {
		t.Error("a variable that may be out of date was kept")
	}
}

func TestLongAndTangledValuesStaySmall(t *testing.T) {
	const n = 50_000
	var chain *cell
	tokens, text := make([]string, n), strings.Repeat("x", n)
	var windows [][]string
	var suffixes []string
	var tree any = 1
	for i := range n {
		chain = &cell{n: i, next: chain}
		tokens[i] = strconv.Itoa(i)
		windows, suffixes = append(windows, tokens[i:i+1]), append(suffixes, text[i:])
	}
	for range 100 {
		tree = [2]any{tree, tree}
	}
	slices.Reverse(windows[:n/2])
	if got := carried(t, windows); got[0][0] != "24999" || got[n-1][0] != "49999" || &got[n/2-1][:2][1] != &got[n/2-2][0] {
		t.Error("the windows differ")
	}
	if got := carried(t, suffixes); len(got[7]) != n-7 || got[n-1] != "x" {
		t.Error("the suffixes differ")
	}
	if got := carried(t, chain); got.next.next.n != n-3 {
		t.Error("the chain differs")
	}
	if _, ok := carried(t, tree).([2]any); !ok {
		t.Error("the tree differs")
	}
}
