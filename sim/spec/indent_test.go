package spec_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec"
)

const indented = `python: "3.13"
duration: 1s
threads:
  - name: hog # computes
    count: 2
    steps:
      - python: forever

  # It answers.
  - name: server
    priority: high
    steps:
      - repeat: forever
        steps:
          - io: 10us
          - lock: guard
            steps:
              - python: 1ms
              - sleep: 2ms
          - io: 20us
cores: 3
`

func TestALineAtTheWrongDepthIsTheOneMarked(t *testing.T) {
	lines := strings.Split(indented, "\n")
	for i, line := range lines {
		content := strings.TrimLeft(line, " ")
		for _, shift := range []int{-4, -2, -1, 1, 2, 3, 4} {
			depth := len(line) - len(content) + shift
			if depth < 0 {
				continue
			}
			moved := slices.Clone(lines)
			moved[i] = strings.Repeat(" ", depth) + content
			_, err := spec.Parse([]byte(strings.Join(moved, "\r\n")))
			fault, isFault := errors.AsType[*spec.Error](err)
			if isFault && (fault.Line != i+1 || !strings.Contains(fault.Cause.String(), "indentation")) {
				t.Errorf("line %d moved by %d: %v", i+1, shift, err)
			}
		}
	}
}

func TestIndentationIsBlamedBesideOtherFaults(t *testing.T) {
	text := strings.NewReplacer("          - io: 20us", "         - io: 20us", "count: 2", "count: many").Replace(indented)
	_, err := spec.Parse([]byte(text))
	wantFault(t, text, err, "line 20: not valid YAML")
	wantFault(t, text, err, "check the indentation")
}
