// Package vm runs compiled Python.
package vm

import "gilscope/python/object"

// A Thread is one Python thread.
type Thread struct{ object.Thread }
