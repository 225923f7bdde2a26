//go:build !linux

package cpython

import (
	"os/exec"

	"gilscope/cpython/recorder"
)

func inOwnGroup(*exec.Cmd) (func(), error) { return nil, recorder.Check() }

func onCores([]int, func() error) error { return recorder.Check() }
