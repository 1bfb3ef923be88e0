// Command emnb runs Go notebooks, checks their derivations and exports them.
package main

import (
	"embed"
	"os"

	"github.com/emnb/emnb/internal/cli"
	"github.com/emnb/emnb/kernel/interp"
)

// Each notebooks/NN-name.ipynb is generated from its Markdown source.
//go:generate sh -c "go run . run --write notebooks/[0-9]*.md >/dev/null"

// source lets an installed binary run cells and build the book without the checkout.
//
//go:embed go.mod go.sum lib notebooks
var source embed.FS

func main() {
	interp.Serve()
	os.Exit(cli.Main(source, os.Args[1:]))
}
