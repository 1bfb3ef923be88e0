package tex

import (
	"fmt"
	"strconv"
	"strings"
)

// numbering gives equations their numbers and remembers their labels.
type numbering struct {
	taken   map[string]bool
	labels  map[string]label
	last    int
	anchors int
}

type label struct{ tag, anchor string }

func newNumbering() *numbering {
	return &numbering{taken: map[string]bool{}, labels: map[string]label{}}
}

// row is a piece of a formula, without its labels.
type row struct {
	tex, tag string
	labels   []string
	noNumber bool
}

func readRow(tex string) (row, error) {
	var r row
	var out output
	for in := (input{tex}); in.rest != ""; {
		token := in.token()
		switch token {
		case `\label`:
			name, err := in.argument()
			if err != nil {
				return r, fmt.Errorf(`\label: %w`, err)
			}
			r.labels = append(r.labels, strings.TrimSpace(name))
			continue
		case `\tag`:
			ahead := in
			ahead.accept("*")
			r.tag, _ = ahead.argument()
			r.tag = strings.TrimSpace(r.tag)
		case `\notag`, `\nonumber`:
			r.noNumber = true
		}
		out.add(token)
	}
	r.tex = out.String()
	return r, nil
}

// reserve notes the tags that the author chose.
func (n *numbering) reserve(tex string) {
	pieces, _ := rows(tex)
	for _, piece := range pieces {
		r, _ := readRow(piece)
		n.taken[r.tag] = true
	}
}

func (n *numbering) next() string {
	for {
		n.last++
		if tag := strconv.Itoa(n.last); !n.taken[tag] {
			return tag
		}
	}
}

// assign replaces the formula's labels with tags.
func (n *numbering) assign(f *Formula) error {
	pieces, environment := rows(f.TeX)
	tail, err := readRow(pieces[len(pieces)-1])
	if err != nil {
		return err
	}
	var out output
	for i, piece := range pieces[:len(pieces)-1] {
		r, err := readRow(piece)
		if err != nil {
			return err
		}
		if i == len(pieces)-2 {
			r.labels = append(r.labels, tail.labels...)
			if tail.tag != "" {
				r.tag = tail.tag
			}
		}
		out.add(r.tex)
		if r.tag == "" && (len(r.labels) > 0 || environment == "equation" && !r.noNumber) {
			r.tag = n.next()
			out.add(`\tag{` + r.tag + "}")
		}
		if err := n.define(f, r); err != nil {
			return err
		}
	}
	out.add(tail.tex)
	f.TeX = out.String()
	return nil
}

func (n *numbering) define(f *Formula, r row) error {
	for _, name := range r.labels {
		if _, ok := n.labels[name]; ok {
			return fmt.Errorf("the label %q is used twice", name)
		}
		if f.Anchor == "" {
			n.anchors++
			f.Anchor = "eq:" + strconv.Itoa(n.anchors)
		}
		n.labels[name] = label{r.tag, f.Anchor}
	}
	return nil
}

// refer replaces \ref and \eqref with the tags that they name.
func (n *numbering) refer(f *Formula) error {
	var out output
	for in := (input{f.TeX}); in.rest != ""; {
		token := in.token()
		if token == `\ref` || token == `\eqref` {
			name, err := in.argument()
			if err != nil {
				return fmt.Errorf("%s: %w", token, err)
			}
			target, ok := n.labels[strings.TrimSpace(name)]
			if !ok {
				return fmt.Errorf(`no equation has \label{%s}`, name)
			}
			text := target.tag
			if token == `\eqref` {
				text = "(" + text + ")"
			}
			if out.Len() == 0 && in.rest == "" {
				f.Target, f.Text = target.anchor, text
			}
			token = `\text{` + text + "}"
		}
		if out.add(token); out.Len() > 2*MaxBytes {
			return errTooLong
		}
	}
	f.TeX = out.String()
	return nil
}
