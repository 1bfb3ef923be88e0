package vars_test

import (
	"bytes"
	"container/list"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"math"
	"math/big"
	oldrand "math/rand"
	"math/rand/v2"
	"net/netip"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode"

	"gonum.org/v1/gonum/mat"

	"github.com/emnb/emnb/kernel/vars/carry"
)

type (
	pair[K comparable, V any] struct {
		key   K
		value V
	}
	boxedPointer struct{ p *int }
	padded       struct {
		a    byte
		s    string
		_    struct{}
		grid [2][3]*int
		f    float32
		c    complex128
		_    [0]*int
		_    struct{}
	}
)

func TestValuesAreEqualAfterCarrying(t *testing.T) {
	seven := 7
	for _, v := range []any{
		0, 255, 1 << 40, "", "猫", strings.Repeat("long ", 100_000), 2.5, true, struct{}{}, [0]int{},
		[]int(nil), []int{}, map[string]int(nil), map[string]int{}, (*int)(nil), &struct{}{}, make([]struct{}, 3),
		[]any{nil, 0, "", []int(nil), [3]string{}, uint8(3), int64(3), (*int)(nil), (func())(nil), (chan int)(nil)},
		map[any]any{1: "one", "two": 2.0, [2]string{"a", "b"}: map[int][]string{3: {"x"}}},
		map[string]struct{}{"set": {}}, map[struct{}]int{{}: 1},
		pair[string, []pair[int, any]]{"k", []pair[int, any]{{1, 2}}},
		boxedPointer{&seven}, boxedPointer{}, [1]*int{&seven}, [1]map[int]int{{1: 2}},
		padded{a: 1, s: "s", grid: [2][3]*int{{&seven}, {2: &seven}}, f: 2, c: 3i},
		&[100_000]float64{99_999: 1}, [100_000]float64{5: 1},
		big.NewRat(-3, 7), new(big.Int).Lsh(big.NewInt(1), 500), big.NewFloat(0.1),
		mat.NewDense(2, 2, []float64{1, 2, 3, 4}).T(), bytes.NewBufferString("buffer"), netip.Addr{},
	} {
		got := carried(t, v)
		runtime.GC()
		if !reflect.DeepEqual(got, v) {
			t.Errorf("%T came back different: %.80v", v, got)
		}
	}
}

func TestFloatsKeepTheirBits(t *testing.T) {
	got := carried(t, map[float64]float64{math.NaN(): math.Copysign(0, -1)})
	for key, value := range got {
		if !math.IsNaN(key) || !math.Signbit(value) {
			t.Errorf("got %v", got)
		}
	}
	if len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestErrorsKeepTheirIdentity(t *testing.T) {
	own := errors.New("own")
	got := carried(t, []error{io.EOF, fmt.Errorf("reading: %w", io.EOF), own, errors.Join(own, io.EOF)})
	if got[0] != io.EOF || !errors.Is(got[1], io.EOF) || !errors.Is(got[3], got[2]) || got[1].Error() != "reading: EOF" { //nolint:errorlint // identity is the point
		t.Errorf("got %v", got)
	}
}

func TestPackageVariablesAreCarriedByName(t *testing.T) {
	if got := carried[io.Writer](t, os.Stdout); got != io.Writer(os.Stdout) {
		t.Errorf("got %v", got)
	}
	if got := carried(t, &io.EOF); got != &io.EOF {
		t.Errorf("got %v", got)
	}
}

func TestGeneratorsGoOn(t *testing.T) {
	a, b := oldrand.New(oldrand.NewSource(1)), rand.New(rand.NewPCG(1, 2))
	a.Int63()
	b.Int64()
	if carried(t, a).NormFloat64() != a.NormFloat64() || carried(t, b).Uint64() != b.Uint64() {
		t.Error("the sequences differ")
	}
}

func TestRegexpsMatch(t *testing.T) {
	const text = "good gold 猫 12\nx"
	for _, expr := range []string{`g.od`, `(?s)1.*`, `^go+d`, `^.{3}d\b`, `\p{Han}+`, `(?i)GO\w+`, `(?P<n>\d+)|[[:alpha:]]`} {
		re := regexp.MustCompile(expr)
		if got, want := carried(t, re).FindAllString(text, -1), re.FindAllString(text, -1); !reflect.DeepEqual(got, want) || want == nil {
			t.Errorf("%s finds %q, want %q", expr, got, want)
		}
	}
}

func TestTimesKeepClockAndZone(t *testing.T) {
	now, tokyo := time.Now(), time.Date(2020, 1, 2, 3, 4, 5, 6, time.FixedZone("JST", 9*3600))
	got := carried(t, []time.Time{now, tokyo, tokyo.UTC(), {}})
	if got[0] != now || got[0].Location() != time.Local || got[1].String() != tokyo.String() || got[2] != tokyo.UTC() || !got[3].IsZero() { //nolint:staticcheck // == compares the clock and the zone
		t.Errorf("got %v", got)
	}
}

func TestSelfPointersSurvive(t *testing.T) {
	var before, after struct {
		text    strings.Builder
		list    list.List
		pointer atomic.Pointer[string]
	}
	before.text.WriteString("a")
	before.list.PushBack(1)
	before.pointer.Store(new("kept"))
	load(t, storeOf(t, names{"v": &before}), names{"v": &after})
	after.text.WriteString("b")
	after.list.Remove(after.list.Front())
	if after.text.String() != "ab" || after.list.Len() != 0 || *after.pointer.Load() != "kept" {
		t.Errorf("got %q, %d elements, %q", after.text.String(), after.list.Len(), *after.pointer.Load())
	}
}

func TestDeclaredFunctionsAreCarriedByName(t *testing.T) {
	if got := carried(t, map[string]func(float64) float64{"root": math.Sqrt})["root"](9); got != 3 {
		t.Errorf("got %v", got)
	}
}

// Twice begins with an inlined call, whose name must not be taken for its own.
func Twice(x float64) float64 { return math.Abs(Half(x)) * 4 }
func Half(x float64) float64  { return x / 2 }

func TestFunctionIsNotNamedAfterWhatItInlines(t *testing.T) {
	f := Twice
	needs := lookup(t, storeOf(t, names{"f": &f}), "f").Needs
	if len(needs) != 1 || needs[0].Kind != carry.FuncSymbol || !strings.HasSuffix(needs[0].Name, ".Twice") {
		t.Errorf("needs %v", needs)
	}
}

func TestValuesBoundToTheProcessAreRefused(t *testing.T) {
	file, err := os.Open(t.TempDir())
	must(t, err)
	defer file.Close()
	timer := time.AfterFunc(time.Hour, func() {})
	defer timer.Stop()
	var table sync.Map
	table.Store(1, 2)
	count := 0
	type job struct{ done chan int }
	for want, v := range map[string]any{
		"a channel,":                        make(chan int),
		"field done of":                     map[string][]*job{"a": {{done: make(chan int)}}},
		"held a closure":                    func() { count++ },
		"a closure,":                        file.Name,
		"a file":                            file,
		"a timer":                           timer,
		"a sync.Map":                        &table,
		"a hash seed":                       maphash.MakeSeed(),
		"a unique.Handle":                   netip.MustParseAddr("192.0.2.1"),
		"does not export (\"short write\")": fmt.Errorf("%w", io.ErrShortWrite), // this program does not name it
		"own data":                          unicode.Han,
	} {
		fine := []int{1}
		store := storeOf(t, names{"bound": &v, "fine": &fine})
		if err := lookup(t, store, "bound").Err(); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "bound") {
			t.Errorf("%T: got %v, want %q", v, err, want)
		}
		must(t, lookup(t, store, "fine").Err())
	}
}
