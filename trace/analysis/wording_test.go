package analysis

import (
	"os"
	"regexp"
	"testing"

	"gilscope/internal/words"
)

func TestEveryKindOfFindingHasALabel(t *testing.T) {
	source, _ := os.ReadFile("finding.go")
	kinds := regexp.MustCompile(`FindingKind = "(.*)"`).FindAllSubmatch(source, -1)
	if len(kinds) == 0 {
		t.Fatal("finding.go has no kinds")
	}
	for _, kind := range kinds {
		id := "timeline.finding." + words.ID(kind[1])
		if words.English.Say(id) == "" {
			t.Errorf("the catalogue lacks %s", id)
		}
	}
}
