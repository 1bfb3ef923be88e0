package exercise

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/notebook"
	"github.com/emnb/emnb/kernel"
)

// Handout returns a copy of a notebook that has just run, without its solutions.
//
// It runs the copy, to be sure that it compiles and to learn which outputs depend on
// a solution: an output stays only if the copy gives the very same.
func Handout(ctx context.Context, path string, solved *notebook.Notebook, opts batch.Options) (*notebook.Notebook, error) {
	handout := solved.Clone()
	if err := strip(ctx, path, handout, opts); err != nil {
		return nil, err
	}
	solutions := solved.CodeCells()
	if !slices.ContainsFunc(solutions, Has) {
		return handout, nil
	}
	trial := handout.Clone()
	opts.KeepGoing, opts.Stdout, opts.Stderr, opts.CellTimeLimit = true, nil, nil, trialTimeLimit
	report := batch.Run(ctx, path, trial, opts)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err := brokenByStubs(report, solutions); err != nil {
		return nil, err
	}
	tried := trial.CodeCells()
	for i, cell := range handout.CodeCells() {
		if Has(solutions[i]) || !reflect.DeepEqual(cell.Outputs, tried[i].Outputs) {
			cell.ClearOutputs()
		}
	}
	return handout, nil
}

// trialTimeLimit ends a loop that waits for an answer which a stub never gives.
const trialTimeLimit = 2 * time.Minute

// brokenByStubs reports the first cell that compiles only with the solutions.
func brokenByStubs(report *batch.Report, solutions []*notebook.Cell) error {
	for _, err := range report.Failures {
		failure, ok := errors.AsType[*batch.CellError](err)
		if !ok {
			return err
		}
		failedBefore := slices.ContainsFunc(solutions[failure.Number-1].Outputs, func(o notebook.Output) bool { return o.Type == notebook.Error })
		if failure.Cause.Name == "CompileError" && !failedBefore && !followsFailure(report, failure, solutions) {
			return fmt.Errorf("the handout would not compile; keep types, constants and whole statements' braces outside the solution markers: %w", err)
		}
	}
	return nil
}

var undefinedName = regexp.MustCompile(`undefined: ([\pL\pN_]+)`)

// followsFailure reports whether a cell lacks a name only because an earlier one, which has it, failed to run.
func followsFailure(report *batch.Report, failure *batch.CellError, solutions []*notebook.Cell) bool {
	name := undefinedName.FindStringSubmatch(failure.Cause.Message)
	return name != nil && slices.ContainsFunc(report.Cells, func(c batch.CellReport) bool {
		return !c.OK && c.Number < failure.Number && slices.Contains(word.FindAllString(solutions[c.Number-1].Source, -1), name[1])
	})
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

// strip replaces every solution by a prompt, and in code by a stub.
func strip(ctx context.Context, path string, nb *notebook.Notebook, opts batch.Options) error {
	parts, mentioned := map[*notebook.Cell][]Part{}, map[string]bool{}
	var code []kernel.Cell
	for i, cell := range nb.Cells {
		cut, err := split(cell)
		if err != nil {
			return fmt.Errorf("%s: %w", describe(path, i, cell), err)
		}
		if Has(cell) {
			parts[cell] = cut
		}
		if cell.Type == notebook.Code {
			code = append(code, kernel.Cell{Number: len(code) + 1, Source: cell.Source})
			for _, name := range word.FindAllString(join(cut, func(int) []string { return nil }), -1) {
				mentioned[name] = true
			}
		}
	}
	if slices.ContainsFunc(nb.CodeCells(), Has) {
		outlines, err := kernel.Outlines(ctx, opts.ForKernel(path, nb), code)
		if err != nil {
			return err
		}
		for i, cell := range nb.CodeCells() {
			if cut, ok := parts[cell]; ok {
				cell.Source = join(cut, stubber{cut, outlines[i], mentioned}.stub)
			}
		}
	}
	for cell, cut := range parts {
		if cell.Type != notebook.Code {
			stripProse(cell, cut)
		}
		// An id made from the old source would let a guess be tested against it.
		cell.ID = ""
	}
	nb.AssignIDs()
	return nil
}

func stripProse(cell *notebook.Cell, parts []Part) {
	cell.Source = join(parts, func(i int) []string {
		if parts[i].unseen {
			return nil
		}
		return []string{"", prosePrompt, ""}
	})
	cell.Source = strings.TrimLeft(extraBlankLines.ReplaceAllString(cell.Source, "\n\n"), "\n")
	cell.Attachments = maps.Clone(cell.Attachments)
	maps.DeleteFunc(cell.Attachments, func(name string, _ notebook.Bundle) bool { return !refersTo(cell.Source, name) })
}

var extraBlankLines = regexp.MustCompile(`\n{3,}`)

func refersTo(source, attachment string) bool {
	return strings.Contains(source, "attachment:"+attachment) || strings.Contains(source, "attachment:"+url.PathEscape(attachment))
}

func describe(path string, index int, cell *notebook.Cell) string {
	if cell.Line > 0 {
		return fmt.Sprintf("%s:%d: in this cell", path, cell.Line)
	}
	return fmt.Sprintf("%s: %s cell at position %d", path, cell.Type, index+1)
}
