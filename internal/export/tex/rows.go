package tex

import "strings"

// rows cuts a formula before each \\ that ends a row with a number of its own, and before the
// \end of the environment that holds such rows. A number is added at the end of a piece.
// The last piece is the tail after that \end, or else empty.
func rows(tex string) (pieces []string, environment string) {
	depth, start := 0, 0
	cut := func(at int) {
		pieces = append(pieces, tex[start:at])
		start = at
	}
	for in := (input{tex}); in.rest != ""; {
		at := len(tex) - len(in.rest)
		switch in.token() {
		case "{":
			depth++
		case "}":
			depth--
		case `\begin`:
			name, _ := in.argument()
			if depth++; depth == 1 && rowsHaveNumbers(name) {
				environment = name
			}
		case `\end`:
			if depth--; depth == 0 && environment != "" {
				cut(at)
				return append(pieces, tex[at:]), environment
			}
		case `\\`:
			if depth == 1 && environment != "" && !hasOneNumber(environment) {
				cut(at)
			}
		}
	}
	return append(pieces, tex[start:], ""), environment
}

func rowsHaveNumbers(environment string) bool {
	switch strings.TrimSuffix(environment, "*") {
	case "align", "alignat", "flalign", "gather", "eqnarray":
		return true
	}
	return hasOneNumber(environment)
}

func hasOneNumber(environment string) bool {
	name := strings.TrimSuffix(environment, "*")
	return name == "equation" || name == "multline"
}

// stackLines puts a displayed formula that breaks its own lines into an environment,
// since MathJax 3 ignores a \\ outside one.
func stackLines(tex string, display bool) string {
	if !display {
		return tex
	}
	before, body, after := "", tex, ""
	for _, name := range []string{"equation", "equation*"} {
		begin, end := `\begin{`+name+"}", `\end{`+name+"}"
		if inner, ok := strings.CutPrefix(tex, begin); ok && strings.HasSuffix(inner, end) {
			before, body, after = begin, strings.TrimSuffix(inner, end), end
		}
	}
	var breaks, aligns, numbered, nested bool
	depth := 0
	for in := (input{body}); in.rest != ""; {
		switch in.token() {
		case `\begin`:
			name, _ := in.argument()
			nested = nested || rowsHaveNumbers(name)
			depth++
		case "{", `\left`:
			depth++
		case "}", `\end`, `\right`:
			depth--
		case `\\`:
			breaks = breaks || depth == 0 && strings.TrimSpace(in.rest) != ""
		case "&":
			aligns = aligns || depth == 0
		case `\tag`, `\label`:
			numbered = true
		}
	}
	if !breaks || nested {
		return tex
	}
	name := "gather"
	if aligns {
		name = "align"
	}
	if numbered {
		before, name, after = "", name+"*", ""
	} else {
		name += "ed"
	}
	// The braces keep a leading [ from being read as the environment's option.
	if strings.HasPrefix(strings.TrimSpace(body), "[") {
		body = "{}" + body
	}
	return before + `\begin{` + name + "}" + body + `\end{` + name + "}" + after
}
