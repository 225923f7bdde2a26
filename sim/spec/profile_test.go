package spec_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

// factsOf gives the headings of the table in docs/evidence/model.md, and a profile's cell under each.
func factsOf(profile spec.Profile) (headings, cells []string) {
	b := profile.Behaviour()
	for _, fact := range [][2]string{
		{"GIL", []string{"none", "tick", "timed", "priority"}[b.Design]},
		{"Checks at", []string{"instructions", "taken jumps", "loops"}[b.Checks]},
		{"Lock", []string{"old", "semaphore", "hands over", "hands over, spins"}[b.Locking]},
		{"sleep(0)", []string{"returns", "blocks"}[b.ZeroSleep]},
		{"GC threshold", fmt.Sprint(b.YoungThreshold)},
		{"GC runs at", []string{"allocation", "check point"}[b.Collection]},
		{"Sub GIL", []string{"shared", "own"}[b.Subinterpreters]},
		{"Linux", string(b.LinuxStart)},
		{"macOS", string(b.MacStart)},
		{"Costs of", string(b.SpeedOf)},
	} {
		headings, cells = append(headings, fact[0]), append(cells, fact[1])
	}
	return headings, cells
}

func TestTheManualHasTheTableOfVersions(t *testing.T) {
	manual, err := os.ReadFile("../../docs/evidence/model.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, profile := range spec.Profiles() {
		headings, cells := factsOf(profile)
		for first, rest := range map[string][]string{"Profile": headings, "`" + string(profile) + "`": cells} {
			want := fmt.Sprintf("\n| %s | %s |\n", first, strings.Join(rest, " | "))
			if !strings.Contains(string(manual), want) {
				t.Errorf("docs/evidence/model.md lacks the row%s", want)
			}
		}
	}
}

func TestEveryAcceptedVersionHasAProfile(t *testing.T) {
	versions := []string{"3.13t", "3.13.0t", "3.14t", "3.15t"}
	for minor := range 16 {
		versions = append(versions, fmt.Sprint("2.", min(minor, 7)))
		versions = append(versions, fmt.Sprint("3.", minor), fmt.Sprint("3.", minor, ".0"))
	}
	for _, version := range versions {
		if profile, known := spec.ProfileOf(version); !known || !slices.Contains(spec.Profiles(), profile) {
			t.Errorf("%s has the profile %q", version, profile)
		}
	}
	for _, profile := range spec.Profiles() {
		if got, _ := spec.ProfileOf(string(profile)); got != profile {
			t.Errorf("the name of the profile %s gives %q", profile, got)
		}
	}
}

func TestTheTableHoldsOnRealInterpreters(t *testing.T) {
	for _, version := range spectest.Versions {
		t.Run(version, func(t *testing.T) {
			pythons := slices.Compact(slices.Sorted(spectest.Pythons(t, version)))
			if _, err := os.Stat("/proc/thread-self"); err != nil || len(pythons) == 0 {
				t.Skipf("it needs Python %s, on Linux", version)
			}
			for _, python := range pythons {
				compareWithTable(t, python)
			}
		})
	}
}

func compareWithTable(t *testing.T, python string) {
	command := exec.CommandContext(t.Context(), python, "testdata/behaviour.py")
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var seen struct {
		Version string
		Facts   map[string]string
	}
	if err := json.Unmarshal(output, &seen); err != nil {
		t.Fatal(err)
	}
	profile, known := spec.ProfileOf(seen.Version)
	if !known {
		t.Fatalf("%s has no profile", seen.Version)
	}
	t.Log("checking", seen.Version)
	headings, cells := factsOf(profile)
	for i, heading := range headings {
		// Spinning cannot be seen without timing it, and costs are no behaviour.
		want := strings.TrimSuffix(cells[i], ", spins")
		if seen.Facts[heading] != want && heading != "Costs of" {
			t.Errorf("%s: %s is %q, and the table says %q", seen.Version, heading, seen.Facts[heading], want)
		}
	}
}
