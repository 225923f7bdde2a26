package conformance

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
)

var racing = flag.Bool("racing", false, "also race two real threads through each kind of update, which takes minutes")

// An outcome is what a version does with a kind of update. Without a GIL there are no places to count.
type outcome struct {
	Loses  bool
	Places int
}

// A table is testdata/updates.txt.
type table struct {
	versions, kinds []string
	outcomes        map[string]map[string]outcome // by version, then kind
}

func measured(t *testing.T) table {
	lines := strings.Split(strings.TrimSpace(read(t, "testdata/updates.txt")), "\n")
	m := table{versions: strings.Fields(lines[1])[1:], outcomes: map[string]map[string]outcome{}}
	for _, version := range m.versions {
		m.outcomes[version] = map[string]outcome{}
	}
	for _, line := range lines[2:] {
		cells := strings.Fields(line)
		m.kinds = append(m.kinds, cells[0])
		for i, version := range m.versions {
			word, places, _ := strings.Cut(cells[i+1], "/")
			o := outcome{Loses: word == "lost"}
			o.Places, _ = strconv.Atoi(places)
			m.outcomes[version][cells[0]] = o
		}
	}
	return m
}

func (m table) require(t *testing.T, version string, got map[string]outcome) {
	t.Helper()
	if len(got) != len(m.kinds) {
		t.Errorf("%d kinds, and the table has %d", len(got), len(m.kinds))
	}
	for _, kind := range m.kinds {
		if want := m.outcomes[version][kind]; got[kind] != want {
			t.Errorf("%s: %+v, and the table has %+v", kind, got[kind], want)
		}
	}
}

func TestTheTableIsWhatRealInterpretersDo(t *testing.T) {
	m := measured(t)
	for _, version := range m.versions {
		t.Run(version, func(t *testing.T) {
			var got map[string]outcome
			ask(t, version, nil, &got, "testdata/switches.py")
			m.require(t, version, got)
		})
	}
}

// A race that could lose an update may not, so only the other direction is an error.
func TestRacingThreadsLoseNoOtherUpdates(t *testing.T) {
	if !*racing {
		t.Skip("give -racing")
	}
	m := measured(t)
	for _, version := range m.versions {
		t.Run(version, func(t *testing.T) {
			var got map[string]outcome
			ask(t, version, nil, &got, "testdata/switches.py", "--race")
			for _, kind := range m.kinds {
				switch possible := m.outcomes[version][kind].Loses; {
				case got[kind].Loses && !possible:
					t.Errorf("%s lost an update", kind)
				case possible && !got[kind].Loses:
					t.Logf("%s happened to lose none", kind)
				}
			}
		})
	}
}

func TestTheManualHasTheTable(t *testing.T) {
	m := measured(t)
	page := read(t, "../../docs/evidence/switches.md")
	for _, kind := range m.kinds {
		cells := ""
		for _, version := range m.versions {
			cells += map[bool]string{true: " lost |", false: " · |"}[m.outcomes[version][kind].Loses]
		}
		_, row, _ := strings.Cut(page, fmt.Sprintf("| %s |", strings.ReplaceAll(kind, "_", " ")))
		row, _, _ = strings.Cut(row, "\n")
		if !strings.HasSuffix(row, "|"+cells) {
			t.Errorf("the row of %s should end with |%s", kind, cells)
		}
	}
}
