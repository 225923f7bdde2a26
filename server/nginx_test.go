package server

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gilscope/internal/polltest"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/spec/spectest"
	"gilscope/trace/tile"
)

func addressOf(s *site) string { return strings.Trim(strings.TrimPrefix(s.url, "http:"), "/") }

// shippedNginx returns the shipped configuration, changed only in the addresses of the copies.
func shippedNginx(t *testing.T, copies [2]*site) string {
	shipped, err := os.ReadFile("../docs/deploy/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	addresses := strings.NewReplacer("gilscope-1:8080", addressOf(copies[0]), "gilscope-2:8080", addressOf(copies[1]))
	return addresses.Replace(string(shipped))
}

// startNginx runs a configuration on the reserved address, in place of its port 80.
func startNginx(t *testing.T, reserved net.Listener, servers string) {
	t.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+"/usr/sbin")
	if _, err := exec.LookPath("nginx"); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	address, dir := reserved.Addr().String(), t.TempDir()
	config := "daemon off; master_process off; pid nginx.pid; events {}\nhttp {\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path " + dir + ";\n"
	}
	config += strings.Replace(servers, "listen 80;", "listen "+address+";", 1) + "}"
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}

	_ = reserved.Close()
	nginx := exec.CommandContext(t.Context(), "nginx", "-p", dir, "-e", "stderr", "-c", "nginx.conf")
	nginx.Stderr = t.Output()
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = nginx.Wait() })
	polltest.Until(t, "nginx listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

// A bare proxy_pass adds no header and rewrites Host, so its requests look like the user's own.
func TestBareProxyIsGivenNoRecording(t *testing.T) {
	back, reserved := serve(t), listenOnLoopback(t)
	defer reserved.Close()
	recording, err := back.Show("payroll.gil", "its stamp", sim.Job{File: strings.NewReader(countdownFile(t))})
	if err != nil {
		t.Fatal(err)
	}
	startNginx(t, reserved, "access_log off; server { listen 80; location / { proxy_pass "+back.url+"; } }")
	front := siteAt(t, "http://"+reserved.Addr().String()+"/")

	about := fetch[wire.About](front, "api/about", "", "Authorization", "Bearer "+secret)
	if !about.Presenter || about.Locked || fetch[wire.Run](front, "api/runs/"+about.Input.Run, "").ID != recording.ID {
		t.Errorf("the presenter is told %+v", about)
	}
	for _, token := range []string{"", "Bearer ", "Bearer " + secret[1:]} {
		if about := fetch[wire.About](front, "api/about", "", "Authorization", token); about.Presenter || !about.Locked {
			t.Errorf("with %q, a stranger is told %+v", token, about)
		}
	}
	for _, path := range []string{
		"", "api/about", "metrics", "api/runs/", "api/runs/" + recording.ID[:31], "api/runs/payroll/layout",
		"api/rooms/BCDFGH", "r/BCDFGH",
	} {
		answer := fmt.Sprint(front.ask(path, ""))
		for _, private := range []string{recording.ID, "payroll", secret} {
			if strings.Contains(answer, private) {
				t.Errorf("/%s gives away %s", path, answer)
			}
		}
	}
}

func TestTwoCopiesBehindNginx(t *testing.T) {
	reserved := listenOnLoopback(t)
	defer reserved.Close()
	public := &url.URL{Scheme: "http", Host: reserved.Addr().String(), Path: "/gil/"}
	behind := func(c *Config) { c.PublicURL, c.Exposed = public, true }
	copies := [2]*site{serve(t, behind), serve(t, behind)}
	startNginx(t, reserved, shippedNginx(t, copies))
	front := siteAt(t, public.String())

	if !strings.Contains(front.ask("", "").body, "<title>") || front.ask("metrics", "").status != http.StatusNotFound {
		t.Error("the page is missing, or the metrics are public")
	}
	if fetch[wire.About](front, "api/about", "", "Origin", "http://"+public.Host).Presenter {
		t.Error("a follower is taken for the presenter")
	}
	front.refuses(http.StatusForbidden, "presenter", "api/rooms", "{}")
	front.refuses(http.StatusForbidden, "origin", "api/runs", countdown, "Origin", "https://other.test")
	fetch[wire.Run](front, "api/traces", countdownFile(t))

	// Whichever copy made a link or a run, it opens through the proxy.
	for i, made := range copies {
		link := fetch[wire.Parsed](made, "api/parse", fmt.Sprintf(`{"seed": %d, %s`, 10+i, countdown[1:]))
		run := fetch[wire.Run](made, "api/runs", fetch[wire.Parsed](copies[1-i], "api/link", link.Fragment).YAML)
		if cut := fetch[tile.Tile](front, run.URL+"/tiles/20/0?lanes=gil:0", ""); !cut.Complete || len(cut.Lanes) != 1 {
			t.Errorf("copy %d's tile is %+v", i, cut)
		}
	}

	// Rooms spread over the copies, and the members of each meet.
	meet := func(room wire.RoomAddress) {
		follower := front.dial(room.Socket, `{"voter": "a"}`)
		front.dial(room.Socket, `{`+asPresenter+`, "scene": 1}`)
		follower.await("scene")
	}
	var rooms []wire.RoomAddress
	for copies[0].rooms.Len() == 0 || copies[1].rooms.Len() == 0 {
		rooms = append(rooms, front.newRoom())
		if len(rooms) > 60 {
			t.Fatal("every room is on one copy")
		}
		meet(rooms[len(rooms)-1])
	}

	// The copy that streams a run stops, and the other takes over with nothing lost.
	socket := front.dial("ws", `{"run": `+countdown+`}`)
	messages := append(socket.until("run"), socket.until("events")...)
	if _, streams := copies[0].runs.Find(bodiesOf[wire.Started](t, messages)[0].Run.ID); streams {
		copies[0].stop()
	} else {
		copies[1].stop()
	}
	messages = append(messages, front.dial("ws", resuming(`"run": `+countdown, messages[len(messages)-1])).until("done")...)
	checkWhole(t, messages, spectest.Run(t, countdown))
	for _, room := range rooms {
		meet(room)
	}
}
