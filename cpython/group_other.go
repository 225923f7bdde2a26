//go:build !linux

package cpython

import (
	"os/exec"

	"gilscope/cpython/recorder"
)

func inOwnGroup(*exec.Cmd) (func(), error) { return nil, recorder.Check() }
