package tile

import (
	"math"
	"regexp"
	"strconv"
	"testing"

	"gilscope/internal/words"
	"gilscope/trace"
)

func TestTheLookNamesEveryClass(t *testing.T) {
	look := NewLook()
	if len(look.States) != Launching+1 || len(look.StateStack) != Launching || len(look.Uses) != trace.Uses ||
		len(look.Marks) != int(marks) || len(look.Tones) != Tones+1 || int(marks) > classesMax {
		t.Fatal("the look has too few or too many states, uses, marks or tones")
	}
	for class, state := range look.States[:Launching] {
		if state.Name != trace.State(class).String() || look.Paints[state.Paint].Fill == nil {
			t.Errorf("state %v has the look %+v", trace.State(class), state)
		}
	}
	for class, use := range look.Uses {
		if use.Name != trace.Use(class).String() || look.Paints[use.Paint].Fill == nil {
			t.Errorf("use %v has the look %+v", trace.Use(class), use)
		}
	}
	for kind := range trace.Kind(trace.Kinds) {
		if mark := markOf(kind); mark != noMark && look.Marks[mark].Name != kind.String() {
			t.Errorf("%v is shown as %s", kind, look.Marks[mark].Name)
		}
	}
	for ending := trace.Finished; ending.String() != "invalid"; ending++ {
		if words.English.Say(words.ID("timeline."+ending.String())) == "" {
			t.Errorf("no words for the ending %v", ending)
		}
	}
}

func TestEveryKeyOfTheLookHasWords(t *testing.T) {
	keys := regexp.MustCompile(`"(?:label|short|explain|caption)": "(.*?)"|"(released\w+)"`).FindAllStringSubmatch(lookJSON, -1)
	if len(keys) < trace.States {
		t.Fatalf("found %d keys", len(keys))
	}
	for _, key := range keys {
		if words.English.Say(words.ID("timeline."+key[1]+key[2])) == "" {
			t.Errorf("the catalogue has nothing for %s", key[0])
		}
	}
}

// contrast is WCAG's ratio between two colours of the form #rrggbb.
func contrast(a, b string) float64 {
	luminance := func(colour string) (sum float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			level, _ := strconv.ParseUint(colour[1+2*i:3+2*i], 16, 8)
			if c := float64(level) / 255; c <= 0.04045 {
				sum += weight * c / 12.92
			} else {
				sum += weight * math.Pow((c+0.055)/1.055, 2.4)
			}
		}
		return sum + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

func TestStatesDifferWithoutColour(t *testing.T) {
	look := NewLook()
	for _, theme := range []string{"light", "dark"} {
		for name, paint := range look.Paints {
			if ratio := contrast(paint.Fill[theme], paint.Text[theme]); ratio < 4.5 {
				t.Errorf("%s text on %s has a contrast of %.1f", theme, name, ratio)
			}
		}
		for i, a := range look.States {
			for _, b := range look.States[:i] {
				for tones := range (Tones + 1) * (Tones + 1) {
					first, second := look.Toned(a.Paint, tones/(Tones+1)), look.Toned(b.Paint, tones%(Tones+1))
					x, y := look.Paints[first], look.Paints[second]
					if a.Paint != b.Paint && x.Pattern == y.Pattern && contrast(x.Fill[theme], y.Fill[theme]) < 3 {
						t.Errorf("%s and %s look alike in %s grey scale", first, second, theme)
					}
				}
			}
		}
	}
}
