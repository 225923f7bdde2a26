package spec_test

import (
	"cmp"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace/analysis"
)

// inManual returns the first group of each match in the manual.
func inManual(t *testing.T, pattern string) []string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/reference/experiments.md")
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(manual, -1) {
		found = append(found, string(match[1]))
	}
	if len(found) == 0 {
		t.Fatalf("the manual has no %s (%v)", pattern, err)
	}
	return found
}

func TestTheManualsExamples(t *testing.T) {
	examples := inManual(t, "(?s)```yaml\n(.*?)```")
	for _, example := range examples {
		analyzer := analysis.New()
		if err := model.Run(t.Context(), spectest.Parse(t, example), model.Options{MaxSteps: 1e7}, analyzer); err != nil {
			t.Fatal(err)
		}
		var kinds []string
		for _, finding := range analyzer.Summary().Findings {
			kinds = append(kinds, string(finding.Kind))
		}
		if found := cmp.Or(strings.Join(slices.Compact(kinds), ", "), "nothing"); !strings.HasSuffix(example, "# The run finds: "+found+"\n") {
			t.Errorf("the run finds %s in:\n%s", found, example)
		}
	}
	for _, edit := range inManual(t, "(?m)^\\| `([^`]*=[^`]*)` \\|") {
		if _, err := spectest.Parse(t, examples[0]).With(edit); err != nil {
			t.Errorf("%s: %v", edit, err)
		}
	}
	_, err := spec.Parse([]byte("threads:\n- steps:\n    - io: 5"))
	wantFault(t, "io: 5", err, inManual(t, "```text\n(.*)")[0])
}

func TestTheManualHasEveryKey(t *testing.T) {
	mentioned := inManual(t, "`(\\w+)[`:]")
	for _, record := range []any{spec.Experiment{}, spec.Thread{}, spec.Step{}, spec.Arrival{}, spec.Signal{}} {
		for field := range reflect.TypeOf(record).Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); !slices.Contains(mentioned, key) {
				t.Errorf("the manual lacks %s", key)
			}
		}
	}
}
