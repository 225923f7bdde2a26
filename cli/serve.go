package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"gilscope/internal/words"
	"gilscope/server"
	"gilscope/sim"
	"gilscope/sim/spec"
)

// In MiB: the least that a server can work in, and what is resident outside Go's own accounts, chiefly the program's code.
const leastMemory, programMemory = 256, 32

type serveFlags struct {
	listen, publicURL string
	siteURL           string
	share             bool
	pythonBin         string
	logLevel          string
	logJSON           bool
	memory            int64 // MiB, or zero for the default
}

func (a *app) serveCommand() *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve [flags] [INPUT]",
		Short: "Serve the page, opened on an experiment or a trace if one is given",
		Example: `  gilscope serve app.gil
  gilscope serve --share
  gilscope serve --public-url https://example.edu/gil/`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeInput,
		RunE: func(command *cobra.Command, args []string) error {
			if flags.memory < leastMemory || flags.memory > 1<<30 {
				return badInput("serve.bad_max_memory", leastMemory)
			}
			if len(args) == 0 {
				return a.serve(command.Context(), &flags, nil)
			}
			job, done, err := a.input(args[0])
			if err != nil {
				return err
			}
			defer done()
			input := shown{name: inputName(args[0]), stamp: stampOf(args[0]), recorded: recordedAt(args[0]), job: job}
			return a.serve(command.Context(), &flags, &input)
		},
	}
	set := command.Flags()
	set.StringVar(&flags.listen, "listen", "",
		"the port or `host:port` to listen on (default localhost:"+defaultPort+", or :"+defaultPort+" with --share)")
	set.BoolVar(&flags.share, "share", false, "let others on this network open the page, and follow you in a room")
	set.StringVar(&flags.publicURL, "public-url", "", "the `URL` at which others reach this server through a proxy; allows rooms too")
	set.StringVar(&flags.siteURL, "site-url", "", "the `URL` of gilscope's static site, to which copied links then lead")
	set.StringVar(&flags.pythonBin, "python-bin", "", "the interpreter for the page's real runs, by default one of the experiment's version")
	set.Int64Var(&flags.memory, "max-memory", server.DefaultMemory>>20,
		"the `MiB` that the server may take, two thirds of it for runs; raise it for a very long trace")
	set.StringVar(&flags.logLevel, "log-level", "warn", "error, warn, or info to log every request")
	set.BoolVar(&flags.logJSON, "log-json", false, "log in JSON rather than key=value pairs")
	a.callsFlag(command)
	return command
}

// shown is what the page opens on. See server.Show.
type shown struct {
	name, stamp string
	// recorded is zero if the page may not show the source lines that it names.
	recorded time.Time
	job      sim.Job
}

// recordedAt is when a trace's file was last written. It is zero for standard input, which the user has not named.
func recordedAt(argument string) time.Time {
	info, err := os.Stat(argument)
	if err != nil || argument == "-" {
		return time.Time{}
	}
	return info.ModTime()
}

// stampOf tells one version of a file from any other. It is empty for what is no regular file.
func stampOf(argument string) string {
	path, _ := filepath.Abs(argument) // Stat fails in its turn.
	info, err := os.Stat(path)
	if err != nil || argument == "-" || !info.Mode().IsRegular() {
		return ""
	}
	return fmt.Sprintf("%s %d %d", path, info.Size(), info.ModTime().UnixNano())
}

// inputName is what the page calls an input. It gives away no directory.
func inputName(argument string) string {
	fields := spec.LinkFields(argument)
	if fields.Has("x") || fields.Has("lesson") {
		return "link"
	}
	return filepath.Base(argument)
}

// serve serves the page until ctx is done. If there is an input, the page opens on
// it while it runs, and its failure ends the server.
func (a *app) serve(ctx context.Context, flags *serveFlags, input *shown) error {
	log, err := a.logger(flags)
	if err != nil {
		return err
	}
	memory := cmp.Or(flags.memory<<20, server.DefaultMemory)
	config := server.Config{
		Version: version(), Build: buildID(), Engines: sim.AllEngines(flags.pythonBin), Limits: server.LimitsWithin(memory), Log: log,
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		// Left alone, the collector would let a full cache grow to twice its size.
		debug.SetMemoryLimit(memory - programMemory<<20)
	}
	if config.PublicURL, err = parsePageURL("--public-url", flags.publicURL); err != nil {
		return err
	}
	if config.SiteURL, err = parsePageURL("--site-url", flags.siteURL); err != nil {
		return err
	}
	listener, err := listen(ctx, flags)
	if err != nil {
		return err
	}
	defer listener.Close()
	bound := listener.Addr().(*net.TCPAddr)
	if err := expose(&config, flags, bound); err != nil {
		return err
	}
	config.Secret, err = a.presenterSecret()
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	failed := make(chan error, 1)
	s := server.New(config)
	if input == nil {
		s.Prepare()
	} else {
		s.AllowSource(input.recorded)
		run, err := s.Show(input.name, input.stamp, input.job)
		if err != nil {
			return err
		}
		go func() {
			if _, err := run.Wait(ctx); err != nil && ctx.Err() == nil {
				failed <- words.Error("words.about", input.name, err)
				stop()
			}
		}()
	}
	a.announce(&config, bound, input != nil && !input.job.Simulated())
	err = s.Serve(ctx, listener)
	select {
	case err = <-failed:
	default:
	}
	return err
}

// expose says who can reach the server.
func expose(config *server.Config, flags *serveFlags, bound *net.TCPAddr) (err error) {
	host, _, _ := net.SplitHostPort(flags.listen)
	if host != "" {
		config.Hosts = append(config.Hosts, host)
	}
	if flags.share && config.PublicURL == nil {
		config.PublicURL, err = sharedURL(bound)
		if err != nil {
			return err
		}
	}
	if config.PublicURL == nil && bound.IP.IsLoopback() {
		return nil
	}
	if name, err := os.Hostname(); err == nil {
		config.Hosts = append(config.Hosts, name, name+".local")
	}
	config.Exposed = true
	return nil
}

// announce prints the server's addresses. A trace is shown only at the presenter's.
func (a *app) announce(config *server.Config, bound *net.TCPAddr, hasTrace bool) {
	local, secret := localURL(bound), config.Secret
	if secret == os.Getenv(secretVariable) {
		secret = " followed by $" + secretVariable // A service's output ends up in logs.
	}
	presenter := local + "/"
	if hasTrace && !config.Exposed {
		fmt.Fprintf(a.stdout, "gilscope is at %s#presenter=%s\n", presenter, secret)
		return
	}
	fmt.Fprintf(a.stdout, "gilscope is at %s\n", local)
	public := config.PublicURL
	if public != nil {
		if net.ParseIP(public.Hostname()).IsLoopback() {
			fmt.Fprintf(a.stdout, "That address is on loopback, so only this machine can open %s\n", public)
		} else {
			fmt.Fprintf(a.stdout, "Others can open %s\n", public)
		}
		// Behind a proxy the presenter is seldom at the server's own keyboard.
		if public.Port() != strconv.Itoa(bound.Port) {
			presenter = public.String()
		}
	}
	purpose := "To lift a visitor's limits"
	if hasTrace {
		purpose = "To see the trace or to present"
	} else if config.Exposed {
		purpose = "To present"
	}
	fmt.Fprintf(a.stdout, "%s, open this and keep it to yourself: %s#presenter=%s\n", purpose, presenter, secret)
}

func (a *app) logger(flags *serveFlags) (*slog.Logger, error) {
	level := slog.LevelWarn
	if flags.logLevel != "" && level.UnmarshalText([]byte(flags.logLevel)) != nil {
		return nil, badInput("serve.bad_log_level", flags.logLevel)
	}
	options := &slog.HandlerOptions{Level: level}
	if flags.logJSON {
		return slog.New(slog.NewJSONHandler(a.stderr, options)), nil
	}
	return slog.New(slog.NewTextHandler(a.stderr, options)), nil
}
