package tex

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// definer returns the reader of what follows a defining command, or nil for any other token.
func (m *macros) definer(command string) func(*input) error {
	switch command {
	case `\newcommand`, `\renewcommand`:
		return m.newCommand
	case `\newenvironment`, `\renewenvironment`:
		return m.newEnvironment
	case `\DeclareMathOperator`:
		return m.declareOperator
	case `\def`:
		return m.def
	case `\let`:
		return m.let
	}
	if _, ok := settingArguments[command]; ok {
		return func(in *input) error { return m.setting(command, in) }
	}
	return nil
}

func commandName(in *input) (string, error) {
	name, err := in.argument()
	if err != nil {
		return "", err
	}
	name = strings.TrimSpace(name)
	if len(name) < 2 || (&input{name}).token() != name || name[0] != '\\' {
		return "", fmt.Errorf("%q is not a command's name", name)
	}
	return name, nil
}

// signatureAndBody reads [count][fallback]{body}.
func signatureAndBody(in *input) (macro, error) {
	var call macro
	count, given, err := in.option()
	if err != nil {
		return call, err
	}
	if given {
		n, err := strconv.Atoi(strings.TrimSpace(count))
		if err != nil || n < 0 || n > 9 {
			return call, fmt.Errorf("the number of parameters is 0 to 9, not %q", count)
		}
		call.ends = make([]string, n)
		if call.fallback, call.optional, err = in.option(); err != nil {
			return call, err
		}
	}
	call.body, err = in.argument()
	return call, err
}

func (m *macros) newCommand(in *input) error {
	in.accept("*")
	name, err := commandName(in)
	if err != nil {
		return err
	}
	call, err := signatureAndBody(in)
	if err == nil {
		m.defined[name] = call
	}
	return err
}

func (m *macros) newEnvironment(in *input) error {
	name, err := in.argument()
	if err != nil {
		return err
	}
	begin, err := signatureAndBody(in)
	if err != nil {
		return err
	}
	end, err := in.argument()
	if err == nil {
		m.defined[`\begin{`+name+"}"], m.defined[`\end{`+name+"}"] = begin, macro{body: end}
	}
	return err
}

func (m *macros) declareOperator(in *input) error {
	operator := `\operatorname`
	if in.accept("*") {
		operator += "*"
	}
	name, err := commandName(in)
	if err != nil {
		return err
	}
	text, err := in.argument()
	if err == nil {
		m.defined[name] = macro{body: operator + "{" + text + "}"}
	}
	return err
}

// def reads \name, a pattern such as (#1,#2), and {body}.
func (m *macros) def(in *input) error {
	name, err := commandName(in)
	if err != nil {
		return err
	}
	pattern, err := in.until("{")
	if err != nil {
		return err
	}
	pieces := strings.Split(strings.TrimSpace(pattern), "#")
	call := macro{prefix: pieces[0]}
	for i, piece := range pieces[1:] {
		end, ok := strings.CutPrefix(piece, strconv.Itoa(i+1))
		if !ok {
			return errors.New("its parameters are not numbered in order")
		}
		call.ends = append(call.ends, end)
	}
	if call.body, err = in.until("}"); err == nil {
		m.defined[name] = call
	}
	return err
}

func (m *macros) let(in *input) error {
	name, err := commandName(in)
	if err != nil {
		return err
	}
	in.accept("=")
	original, err := in.argument()
	if err != nil {
		return err
	}
	call, ok := m.defined[original]
	if !ok {
		call = macro{body: original, builtin: true}
	}
	m.defined[name] = call
	return nil
}

func (m *macros) setting(command string, in *input) error {
	for range settingArguments[command] {
		argument, err := in.argument()
		if err != nil {
			return err
		}
		command += "{" + argument + "}"
	}
	if !strings.Contains(m.settings, command) {
		m.settings += command
	}
	return nil
}
