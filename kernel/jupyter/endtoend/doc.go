// Package endtoend tests the emnb command with Jupyter's own programs: its
// client and conformance tests, nbconvert, JupyterLab in a browser, and GoNB.
package endtoend
