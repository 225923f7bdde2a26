package spec_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"reflect"
	"strings"
	"testing"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(text))
}

// The fixtures are never rewritten: a later format adds its own.
func TestFormat1StillOpens(t *testing.T) {
	e := spectest.Parse(t, fixture(t, "format-1.yaml"))
	link, err := spec.ParseLink(fixture(t, "format-1.link"))
	if err != nil || link.Model != 1 {
		t.Fatalf("model %d, %v", link.Model, err)
	}
	wantSame(t, "the link", link.Experiment, e)
	var meaning bytes.Buffer
	if err := json.Compact(&meaning, []byte(fixture(t, "format-1.json"))); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(e); err != nil || string(got) != meaning.String() {
		t.Errorf("the file now means %s, %v", got, err)
	}
	wantRoundTrips(t, e)
}

func TestLinksAsTheyArrive(t *testing.T) {
	address, want := fixture(t, "format-1.link"), spectest.Parse(t, fixture(t, "format-1.yaml"))
	_, fragment, _ := strings.Cut(address, "#")
	for _, pasted := range []string{
		fragment, "#" + fragment, "<" + address + ">.", "（" + address + "）。", address[:70] + "\r\n  " + address[70:],
		strings.ReplaceAll(address, "&", "&amp;"), address + "&view=%zz;", address + "&caption=a%26f%3D9",
		strings.ReplaceAll(address, "&", "%26"), strings.ReplaceAll(address, "=", "%3d"), strings.ReplaceAll(address, "&", "%26amp%3B"),
		url.QueryEscape(address), "#" + url.QueryEscape(url.QueryEscape(fragment)),
	} {
		link, err := spec.ParseLink(pasted)
		if err != nil {
			t.Fatalf("%s: %v", pasted, err)
		}
		wantSame(t, pasted, link.Experiment, want)
	}
}

func TestADamagedLinkNeverOpensAsAnotherExperiment(t *testing.T) {
	want := spectest.Parse(t, clean)
	token, err := want.Token()
	if err != nil {
		t.Fatal(err)
	}
	for i := range len(token) {
		for _, damaged := range []string{token[:i], token[:i] + "A" + token[i+1:], token[:i] + token[i+1:]} {
			if got, err := spec.ParseToken(damaged); !reflect.DeepEqual(got, want) {
				wantFault(t, damaged, err, "the link is damaged")
			}
		}
	}
}

func TestLinkFaults(t *testing.T) {
	var bomb bytes.Buffer
	packer := zlib.NewWriter(&bomb)
	if _, err := packer.Write(make([]byte, 4*spec.MaxBytes)); err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"http://localhost:8080/": "holds no experiment",
		"#f=1&m=1&":              "cut short",
		"#x=AA":                  "format version",
		"#f=2&m=1&x=AA":          "needs a newer gilscope",
		"#f=1&m=one&x=AA":        "model version",
		"#f=1&x=" + strings.Repeat("A", spec.MaxLinkBytes+1):           "too long",
		"#f=1&x=" + base64.RawURLEncoding.EncodeToString(bomb.Bytes()): "expands too far",
	} {
		_, err := spec.ParseLink(address)
		wantFault(t, address, err, want)
	}

	random, text := rand.New(rand.NewPCG(1, 1)), new(strings.Builder)
	for range 3000 {
		fmt.Fprintf(text, "lock: l%x%x%x,", random.Uint64(), random.Uint64(), random.Uint64())
	}
	_, err := spectest.Parse(t, "threads: [steps: ["+text.String()+"]]").Token()
	wantFault(t, "3000 random names", err, "share it as a file")
}
