package py

import "testing"

func TestInCPython(t *testing.T) {
	for _, c := range []struct {
		owner, name string
		want        bool
	}{
		{"", "socket", true},
		{"", "sokcet", false},
		{"asyncio", "start_server", true},
		{"asyncio", "slep", false},
		{"logging", "handlers", true},
		{"asyncio.tasks.Task", "get_stack", true},
		{"builtins.str", "casefold", true},
		{"builtins.str", "append", false},
		{"builtins.list", "__class__", false},
		{"builtins.object", "__class__", true},
		{"requests", "get", false},
	} {
		if got := InCPython(c.owner, c.name); got != c.want {
			t.Errorf("InCPython(%q, %q) = %v", c.owner, c.name, got)
		}
	}
}

func TestSource(t *testing.T) {
	if text, isPackage, ok := Source("__future__"); text == "" || isPackage || !ok {
		t.Errorf("__future__: %q, %v, %v", text, isPackage, ok)
	}
	for _, name := range []string{"socket", "", "..", "../py", "."} {
		if _, _, ok := Source(name); ok {
			t.Errorf("found %q", name)
		}
	}
}
