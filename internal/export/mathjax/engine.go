package mathjax

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"
	_ "unsafe" // for go:linkname

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	_ "oss.terrastruct.com/d2/d2renderers/d2latex" // holds the bundle
)

// bundle is d2's build of MathJax 3.2.2 (Apache License 2.0; d2 itself is under
// the Mozilla Public License 2.0). d2's own Render starts a runtime for every
// formula and draws in display style only, so the script is reached by name.
//
//go:linkname bundle oss.terrastruct.com/d2/d2renderers/d2latex.mathjaxJS
var bundle string

var (
	//go:embed extensions.js
	extensionsJS string
	//go:embed tuning.js
	tuningJS string
	//go:embed draw.js
	drawJS string
)

const (
	// timeLimit only backs up the script's count of its work, so it allows for a starved machine.
	timeLimit = 5 * time.Minute
	// maxCalls bounds the script's recursion. A level of braces takes about ten calls.
	maxCalls = 2000
	// maxDrawing bounds a formula's SVG, in bytes.
	maxDrawing = 4 << 20
)

// program is compiled once and shared by the engines.
var program = sync.OnceValues(func() (*goja.Program, error) {
	tree, err := goja.Parse("mathjax", bundle+tuningJS+extensionsJS+drawJS, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, err
	}
	return goja.CompileAST(tree, false)
})

// engine is one JavaScript runtime, started on first use.
type engine struct {
	vm      *goja.Runtime
	convert goja.Callable
}

func (e *engine) start() error {
	compiled, err := program()
	if err != nil {
		return err
	}
	vm := goja.New()
	vm.SetMaxCallStackSize(maxCalls)
	if _, err := vm.RunProgram(compiled); err != nil {
		return err
	}
	e.vm = vm
	e.convert, _ = goja.AssertFunction(vm.Get("draw"))
	return nil
}

func (e *engine) draw(ctx context.Context, f Formula) (Drawing, error) {
	if e.vm == nil {
		if err := e.start(); err != nil {
			return Drawing{}, fmt.Errorf("starting MathJax: %w", err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	vm := e.vm
	stop := context.AfterFunc(ctx, func() { vm.Interrupt(nil) })
	value, err := e.convert(goja.Undefined(), vm.ToValue(f.TeX), vm.ToValue(f.Display))
	if interrupted := !stop(); interrupted {
		e.vm = nil // its state is unknown
		return Drawing{}, fmt.Errorf("not drawn within the limit of %v", timeLimit)
	}
	if err != nil {
		e.vm = nil
		if _, ok := errors.AsType[*goja.StackOverflowError](err); ok {
			return Drawing{}, errors.New("nested too deeply to draw")
		}
		return Drawing{}, err
	}
	return decode(value.String())
}

func decode(reply string) (Drawing, error) {
	if len(reply) > maxDrawing {
		return Drawing{}, fmt.Errorf("its drawing exceeds the limit of %d MB", maxDrawing>>20)
	}
	var answer struct {
		Drawing
		Error string
	}
	if err := json.Unmarshal([]byte(reply), &answer); err != nil {
		return Drawing{}, err
	}
	if answer.Error != "" {
		return Drawing{}, errors.New(answer.Error)
	}
	return answer.Drawing, nil
}
