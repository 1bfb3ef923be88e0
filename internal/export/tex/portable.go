package tex

// ForGitHub rewrites the common commands that GitHub's MathJax refuses.
func ForGitHub(tex string) string {
	var out output
	for in := (input{tex}); in.rest != ""; {
		token := in.token()
		if token == `\operatorname` {
			limits := `\nolimits`
			if in.accept("*") {
				limits = ""
			}
			name, _ := in.argument()
			token = `\mathop{\mathrm{` + name + "}}" + limits
		}
		out.add(token)
	}
	return out.String()
}
