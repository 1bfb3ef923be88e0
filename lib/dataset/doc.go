// Package dataset supplies data to learn from: the textbook examples, seeded samples from each model,
// and the public corpora of the papers.
//
// A public corpus is read from its archive in the folder that EMNB_DATA names, or else from the user's cache,
// where "emnb corpus get NAME" puts it. Nothing in this package uses the network.
package dataset
