package gonbpipe

// Pipes are empty on Windows, where GoNB's protocol has no form. Programs see
// no GONB_PIPE, and so act as they do outside a notebook.
type Pipes struct{}

// Serve does nothing on Windows.
func Serve(string, func(Display), func(error)) (*Pipes, error) { return &Pipes{}, nil }

// Env returns no variables.
func (*Pipes) Env() []string { return nil }

// Close does nothing.
func (*Pipes) Close() error { return nil }
