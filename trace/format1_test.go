package trace

import "testing"

func TestASiteIsTheInnermostFramesAndTheNearestOwnOne(t *testing.T) {
	own := Frame{Function: "handle", File: "app.py", Dir: "/srv/", Line: 7}
	get := Frame{Function: "get", File: "queue.py", Dir: "/usr/lib/python3/", Line: 2, Library: true}
	wait := Frame{Function: "wait", File: "threading.py", Dir: "/usr/lib/python3/", Line: 3, Library: true}
	var old format1
	for _, site := range []Site{{Frame: own}, {Frame: get, Caller: own}, {Frame: wait, Via: get, Caller: own}, {Frame: wait, Via: get}} {
		stack := old.addSite(site)
		meta := Meta{Functions: old.table.Functions, Stacks: old.table.Stacks}
		if got := meta.Site(stack); got != site || old.addSite(site) != stack {
			t.Errorf("%+v came back as %+v", site, got)
		}
	}
	if len(old.table.Functions) != 3 || len(old.table.Stacks) != 5 {
		t.Errorf("entries are not shared: %+v", old.table)
	}
}
