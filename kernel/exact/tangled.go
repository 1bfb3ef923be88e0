package exact

// Tangled returns a grammar of cells that make values share memory and change them through the aliases.
// Its slices always have two elements or more, and its pointers and maps are never nil.
func Tangled() *Grammar {
	return &Grammar{
		Prelude: tangledPrelude,
		Length:  12,
		Types:   tangledTypes(),
		Statements: list(`
«=int» += «int» + 1
«=int»++
*«*int» += 10
«*node».bump()
«[]int»[1] -= 3
«$[]int» = append(«[]int»[:2], «int»)
«$[]node» = append(«[]node», «node»)
copy(«[]int», «[]int»[1:])
for i := range «[]node» { «=int» += i }
«map[*node]int»[«*node»]++
«map[string]*node»[«string»] = «*node»
delete(«map[string]*node», «string»)
«counter».bump()
poke(«any»)
«*stack[*int]».push(«*int»)
«*big.Int».Lsh(«*big.Int», 40)
«*strings.Builder».WriteString(«string»)
«*mat.Dense».Set(1, 1, float64(«int»))
fmt.Println(«*node» == «*node», «*int» == «*int», &«[]int»[1] == «*int»)
fmt.Println(errors.Is(«error», «error»), errors.Is(«error», io.EOF))
func «=int»++; «*node».bump()
func fmt.Println(«int», «counter»)`),
	}
}

const tangledPrelude = `
import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/mat"
)

var _ = []any{errors.New, io.Copy, big.NewInt, rand.New, regexp.Compile, strconv.Itoa, strings.Fields, time.Now, mat.NewDense}

type node struct {
	small byte
	n     int
	name  string
	grid  [4]int
	next  *node
	part  []int
	boxed any
}

func (n *node) bump() { n.n++; n.grid[n.n&3]++; n.small-- }

func (n *node) step() *node {
	if n.next == nil {
		return n
	}
	return n.next
}

func (n node) String() string { return fmt.Sprintf("%d %d %q %v %v %d %T", n.small, n.n, n.name, n.grid, n.part, n.step().n, n.boxed) }

type counter interface{ bump() }

type (
	viaPointer struct{ p *int }
	viaSlice   []int
)

func (c viaPointer) bump()          { *c.p++ }
func (c viaPointer) String() string { return fmt.Sprint("at ", *c.p) }
func (c viaSlice) bump()            { c[0]++ }

type stack[T any] struct{ items []T }

func (s *stack[T]) push(item T) { s.items = append(s.items, item) }
func (s *stack[T]) top() T      { return s.items[len(s.items)-1] }

func double(n int) int { return 2 * n }
func negate(n int) int { return -n }

func poke(v any) {
	switch v := v.(type) {
	case counter:
		v.bump()
	case []int:
		v[0]++
	case *stack[*int]:
		*v.top()++
	case [2]any:
		poke(v[1])
	}
}

func describe(v any) string {
	switch v := v.(type) {
	case *stack[*int]:
		return fmt.Sprint(len(v.items), *v.top())
	case [2]any:
		return describe(v[0]) + describe(v[1])
	case map[*node]int:
		total := 0
		for key, n := range v {
			total += key.n*31 + n
		}
		return fmt.Sprint(len(v), total)
	}
	return fmt.Sprintf("%T %[1]v;", v)
}
`

func tangledTypes() []Type {
	return []Type{
		{Name: "int", Literals: list("0\n3\n1000"), Places: list(`
*«*int»
«[]int»[0]
«*node».n
«$node».grid[2]
«[]node»[1].n
«$[4]int»[3]`), Expressions: list(`
(*«*int»)
«[]int»[1]
cap(«[]int»)
«*node».n
«map[*node]int»[«*node»]
«*rand.Rand».IntN(100)
«func(int) int»(«int»)
len(«*regexp.Regexp».FindString(«string»))`)},
		{Name: "string", Literals: list(`"a"` + "\n" + `"good 12"` + "\n" + `strings.Repeat("long text ", 9)`), Places: list("«*node».name"), Expressions: list(`
(«string» + "z")[1:]
«*node».name
«*strings.Builder».String()
strconv.Itoa(«int»)`)},
		{Name: "*int", Literals: list("new(int)"), Show: "*%s", Expressions: list(`
(&«$int»)
(&«[]int»[1])
(&«*node».n)
(&«*node».grid[1])
(&«$[4]int»[3])
«*stack[*int]».top()`)},
		{Name: "[4]int", Literals: list("[4]int{1, 2, 3, 4}"), Places: list("«*node».grid"), Expressions: list("«*node».grid")},
		{Name: "[]int", Literals: list("[]int{1, 2, 3, 4, 5}\nmake([]int, 2, 6)\nmake([]int, 40000)[39990:]"), Expressions: list(`
«[]int»[:2]
«[]int»[:2:2]
«$[4]int»[2:]
«*node».grid[1:3]
append(«[]int», 7)[1:]`)},
		{Name: "node", Literals: list(`(node{n: «#int», name: «#string»})`), Places: list("*«*node»\n«[]node»[0]"), Expressions: list(`
(*«*node»)
(node{next: «*node», part: «[]int», boxed: «any»})`)},
		{Name: "*node", Literals: list("&node{n: «#int»}"), Places: list("«$*node».next"), Expressions: list(`
(&«$node»)
(&«[]node»[1])
«*node».step()
(&node{next: «*node», part: «[]int»})`)},
		{Name: "[]node", Literals: list("make([]node, 3)\nmake([]node, 40)[36:]"), Expressions: list("«[]node»[:2]\nappend(«[]node», node{})[1:]\n[]node{«node», «node»}")},
		{Name: "map[string]*node", Literals: list("map[string]*node{}"), Expressions: list(`map[string]*node{"a": «*node»}`)},
		{Name: "map[*node]int", Literals: list("map[*node]int{}"), Show: "describe(%s)", Expressions: list("map[*node]int{«*node»: «int»}")},
		{Name: "counter", Literals: list("counter(viaSlice{1})"), Expressions: list("counter(«*node»)\ncounter(viaPointer{«*int»})\ncounter(viaSlice(«[]int»))")},
		{Name: "*stack[*int]", Literals: list("&stack[*int]{[]*int{new(int)}}"), Show: "describe(%s)", Expressions: list("(&stack[*int]{[]*int{«*int»}})")},
		{Name: "any", Literals: list("nil\n«#int»\n«#string»\nstruct{ a, b int }{1, 2}"), Places: list("«*node».boxed"), Show: "describe(%s)", Expressions: list(`
any(«counter»)
any(«node»)
any(«[]int»)
any(«*stack[*int]»)
any(«map[*node]int»)
any(«*big.Int»)
any(«error»)
any(«time.Time»)
any([2]any{«any», «any»})
«*node».boxed`)},
		{Name: "error", Literals: list("nil\nio.EOF\nerrors.New(\"own\")"), Expressions: list(`
fmt.Errorf("wrapped: %w", «error»)
errors.Join(«error», «error»)
func() error { _, err := strconv.Atoi(«string»); return err }()`)},
		{Name: "func(int) int", Literals: list("double\nnegate"), Show: "%s(5)"},
		{Name: "*big.Int", Literals: list("big.NewInt(«#int»)"), Expressions: list("new(big.Int).Add(«*big.Int», big.NewInt(1))")},
		{Name: "*rand.Rand", Literals: list("rand.New(rand.NewPCG(1, «#int»))\nrand.New(rand.NewChaCha8([32]byte{}))"), Show: "%s.Uint64()"},
		{Name: "*regexp.Regexp", Literals: list("regexp.MustCompile(`g.od|\\d+`)\nregexp.MustCompile(`(?s)^.o.*`)")},
		{Name: "*strings.Builder", Literals: list("new(strings.Builder)")},
		{Name: "time.Time", Literals: list(`time.Unix(«#int», 0).UTC()` + "\n" + `time.Unix(9, 9).In(time.FixedZone("JST", 32400))` + "\n" + `time.Unix(5, 0)`)},
		{Name: "*mat.Dense", Literals: list("mat.NewDense(3, 3, nil)"), Show: "mat.Formatted(%s)", Expressions: list("«*mat.Dense».Slice(0, 2, 0, 2).(*mat.Dense)")},
	}
}
