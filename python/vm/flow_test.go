package vm

import (
	"os"
	"path/filepath"
	"testing"

	"gilscope/python/compile"
	"gilscope/python/object"
)

// Code without a flow is never searched for lost updates.
func TestEveryTestProgramHasAFlow(t *testing.T) {
	files, err := filepath.Glob("../testdata/*/*.py")
	if err != nil {
		t.Fatal(err)
	}
	analysed := 0
	for i, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		dialect := []compile.Dialect{compile.Python27, compile.Python313}[i%2]
		program, err := compile.Compile(file, string(text), dialect)
		if err != nil {
			continue // Some test a syntax error.
		}
		m := New(Config{Dialect: dialect, FreeThreaded: i%4 == 1, Builtins: object.NewModule("builtins")})
		for queue := []*compile.Code{program}; len(queue) > 0; queue = queue[1:] {
			c := m.newCode(queue[0], nil)
			m.lower(c)
			analysed++
			if len(flowOf(c).steps) == 0 {
				t.Errorf("%s of %s has none, with %d ops and %d registers", c.source.Name, file, len(c.ops), c.size)
			}
			for _, constant := range c.source.Constants {
				if inner, ok := constant.(*compile.Code); ok {
					queue = append(queue, inner)
				}
			}
		}
	}
	if analysed < 1000 {
		t.Errorf("there were only %d functions", analysed)
	}
}
