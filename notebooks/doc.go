// Package notebooks holds the shipped notebooks. Each NN-name.md is a source,
// and the .ipynb beside it is generated from it, with outputs.
package notebooks
