// Package probe holds the C library that is preloaded into a recorded program, and
// puts it where the dynamic loader can read it. Its source and its builds are in c.
package probe

//go:generate c/build.sh
