package exact

import "strings"

func list(lines string) []string { return strings.Split(strings.TrimSpace(lines), "\n") }

// integer returns the templates that all integer types have, with more of its own.
func integer(name, literals, expressions string, places ...string) Type {
	common := strings.NewReplacer("T", name).Replace(`
(«T» + «T»)
(«T» - «#T»)
(«#T» * «T»)
(«T» * «T»)
(«T» / («T» | 1))
(«T» % («T» | 1))
(«T» / 3)
(«T» &^ «T»)
(«T» ^ «T» & «#T»)
(«T» << 5)
(«T» >> 2)
(«T» >> 70)
(-«T»)
(^«T»)
(+«T»)
T(«int»)
T(«int8»)
T(«uint64»)`)
	return Type{Name: name, Literals: strings.Fields(literals), Expressions: list(common + expressions), Places: places}
}

// Straight returns a grammar of straight-line cells, nearly all of them on the interpreter's allow-list.
// Its slices always have three elements or more, and its pointers and maps are never nil.
func Straight() *Grammar {
	return &Grammar{
		Prelude: `
import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/emnb/emnb/lib/corpus"
)

var _ = []any{errors.New, math.Abs, big.NewInt, sort.Ints, strconv.Itoa, strings.Fields, time.Now, corpus.New}
`,
		Length: 5,
		Types:  append(straightNumbers(), straightComposites()...),
		Statements: list(`
«=int»++
«=uint8»--
«=float64»++
«=int» += «int»
«=int8» *= «int8»
«=uint64» >>= 3
«=int» %= 7
«=float64» /= «float64»
«=float32» -= «float32»
«=string» += «string»
«$int», «$int» = «int», «int»
«$string», «$int», «$any» = «string», «int», «int»
«$int», «$error» = strconv.Atoi(«string»)
_, «$error» = strconv.ParseFloat(«string», 64)
«$string», _, «$bool» = strings.Cut(«string», " ")
«$[]int» = append(«$[]int», «int»)
«$[]int» = append(«$[]int», «$[]int»...)
«$[]string» = append(«$[]string», «string», «#string»)
«$any» = nil
«$error» = nil
_ = «int»
sort.Ints(«[]int»)
sort.Strings(«[]string»)
«$*big.Int».Add(«*big.Int», big.NewInt(«#int»))
fmt.Printf("%T %v %#v\n", «$any», «#float64», «$[]string»)
fmt.Printf("%T %T %T %v\n", 1, 'a', 2.0, 1<<3/3.0)
fmt.Println(strconv.Atoi(«string»))
fmt.Print(nil, «int», «$bool», "\n")
fmt.Println()
{ x, y := «int», «int»; x, y = y, x+y; fmt.Println(x, y) }
{ var x float64 = 7 / 2; var y []int; const k = 2; fmt.Println(x*k, y == nil, len(y)) }
{ x := «[3]int»; y := x; p := &x; y[0]++; (*p)[1]--; fmt.Println(x, y) }
{ x := «corpus.Document»; y := x; y.ID = "copy"; fmt.Println(x, y) }
{ x := «int»; var boxed any = x; x++; fmt.Println(boxed, x) }
{ var b strings.Builder; b.WriteString(«string»); b.WriteByte('!'); fmt.Println(b.String()) }`),
		Risks: list(`
«[]int»[«int»]
«[3]int»[«int»]
«string»[«int»]
«string»[«int»:]
«string»[1:«int»]
«[]int»[«int»:«int»]
«[]string»[:«int»]
«int» / «int»
«uint8» % («uint8» & 1)
len(make([]int, «int» % 5, 2))
*[]*int{nil}[0]
[]*corpus.Document{nil}[0].ID
«error».Error()
strings.Repeat("x", «int» % 3)`),
	}
}

func straightNumbers() []Type {
	return []Type{
		integer("int", "0 1 2 -1 7/2 'a' 1e3 1<<40 math.MaxInt64 math.MinInt64", `
len(«string»)
len(«map[string]int»)
cap(«[]int»)
«[]int»[1]
«[3]int»[«int»&1]
«[][]int»[2][0]
«map[string]int»[«string»]
(*«*int»)
int(«float64»)
strings.Count(«string», "o")`, "«$[]int»[«$int»&1]", "«$[3]int»[2]", "«$map[string]int»[«$string»]", `«$map[string]int»["k"]`, "*«$*int»", "«$[][]int»[1][2]"),
		integer("int8", "0 1 -1 100 127 -128", ""),
		integer("uint8", "0 1 200 255 'z'", "\n(«string» + \"x\")[0]"),
		integer("uint64", "0 3 1<<63 math.MaxUint64 1<<53+1", "\nuint64(«uint8»)"),
		{Name: "time.Duration", Literals: list("time.Second\n90 * time.Minute\n0"), Expressions: list(`
(«time.Duration» + time.Millisecond)
(time.Duration(«int8») * time.Hour)
«time.Duration».Round(time.Second)`)},
		{
			Name: "float64", Literals: strings.Fields("0.0 0.1 -2.5 7/2 1.0/3 1e308 5e-324 -0.0 math.Pi (1<<53+1) 'a'"),
			Places: list("«$[]float64»[0]"), Expressions: list(`
(«float64» + «float64»)
(«#float64» - «float64»)
(«float64» / «float64»)
(«float64» / 3)
(«float64» * «#float64»)
(-«float64»)
float64(«int»)
float64(«uint64»)
float64(«float32»)
«[]float64»[2]
math.Sqrt(«float64»)
math.Log(«float64»)
math.Atan2(«float64», -1)
«time.Duration».Seconds()`),
		},
		{Name: "float32", Literals: strings.Fields("0.1 0 -3 16777217 3e38 1e-45"), Expressions: list(`
(«float32» + «float32»)
(«float32» / «float32»)
(«float32» - 0.1)
(-«float32»)
float32(«float64»)`)},
		{Name: "bool", Literals: strings.Fields("true false 1<2"), Expressions: list(`
(«int» < «int»)
(«int8» >= «#int8»)
(«uint64» > «uint64»)
(«float64» == «float64»)
(«float64» <= «#float64»)
(«float32» != 0.1)
(«string» < «string»)
(«string» == «#string»)
(«bool» == «bool»)
(«bool» && «$bool»)
(«bool» || !«$bool» && «$int» > 0)
(!«bool»)
(!(«float64» < «float64»))
(«error» == nil)
(«any» != nil)
(«[]int» == nil)
(«*int» != nil)
errors.Is(«error», strconv.ErrSyntax)
math.Signbit(«float64»)`)},
	}
}

func straightComposites() []Type {
	return []Type{
		{
			Name: "string", Literals: list(`""` + "\n" + `"good bad"` + "\n" + `"12"` + "\n" + `"猫\x00\xff"` + "\n" + `"k"`),
			Places: list("«$[]string»[1]\n«$corpus.Document».Text\n«$*corpus.Document».ID"), Expressions: list(`
(«string» + «string»)
(«#string» + «string»)
(«string» + "abc")[1:3]
«[]string»[0]
«corpus.Document».Label
«*corpus.Document».Text
strings.ToUpper(«string»)
strconv.Itoa(«int»)
strings.Fields(«string» + " x")[0]`),
		},
		{Name: "[]int", Literals: list("[]int{3, 1, «#int»}\n[]int{5, 4, 3, 2, 1}\nmake([]int, 3, 8)"), Places: list("«$[][]int»[0]"), Expressions: list(`
[]int{«int», «#int», «int»}
«[]int»[:3]
«[]int»[:]
[]int{«int», 2, 3, 4}[1:]
make([]int, 3+«int»&3)
«[][]int»[1]`)},
		{Name: "[][]int", Literals: list("[][]int{{1, 2, 3}, {4, 5, 6}, «#[]int»}"), Expressions: list("[][]int{«[]int», «[]int», {«int», 0, 0}}")},
		{Name: "[]float64", Literals: list("[]float64{1, «#float64», 7 / 2}"), Expressions: list("[]float64{«float64», 1, «float64»}")},
		{Name: "[]string", Literals: list(`[]string{"c", "a", «#string»}`), Expressions: list(`strings.Split(«string»+",,", ",")`)},
		{Name: "[3]int", Literals: list("[3]int{}\n[...]int{1, 2, 3}"), Expressions: list("[3]int{«int», «int»}")},
		{Name: "map[string]int", Literals: list(`map[string]int{"k": «#int»}` + "\nmake(map[string]int)"), Expressions: list(`map[string]int{"": «int», "12": 0}`)},
		{Name: "*int", Literals: list("&[]int{«#int»}[0]"), Show: "*%s", Expressions: list("(&«$int»)\n(&«$[]int»[2])\n(&«$[3]int»[0])")},
		{Name: "any", Literals: list("nil\n«#float64»\n«#string»\n[]int(nil)"), Expressions: list(`
any(«int8» + 1)
any(«float32»)
any(«[]int»)
any(«[3]int»)
any(«bool»)
any(«error»)
any(«time.Duration»)
any(«corpus.Document»)
[]any{«any», nil}[0]
map[string]any{"k": «int»}[«string»]`)},
		{Name: "error", Literals: list("nil\nerrors.New(\"own\")\nstrconv.ErrSyntax"), Expressions: list(`
fmt.Errorf("wrapped: %w", «error»)
errors.Unwrap(«error»)
errors.Join(«error», nil)`)},
		{Name: "*big.Int", Literals: list("big.NewInt(«#int»)"), Expressions: list("big.NewInt(0).Mul(«$*big.Int», «$*big.Int»)")},
		{Name: "corpus.Document", Literals: list("(corpus.Document{})\n(corpus.Document{Label: «#string»})"), Places: list("*«$*corpus.Document»"), Expressions: list(`
(corpus.Document{Text: «string», Tokens: «[]string»})
(*«*corpus.Document»)`)},
		{Name: "*corpus.Document", Literals: list("&corpus.Document{ID: «#string»}"), Expressions: list(`
(&«$corpus.Document»)
[]*corpus.Document{{Text: «string»}}[0]`)},
	}
}
