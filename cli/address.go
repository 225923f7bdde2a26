package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"syscall"

	"gilscope/internal/words"
)

const defaultPort = "8080"

// listenAddress puts a bare port on loopback, unless the server is to be shared with no proxy.
func listenAddress(flags *serveFlags) string {
	address := cmp.Or(flags.listen, defaultPort)
	_, err := strconv.Atoi(address)
	switch {
	case err != nil:
		return address
	case flags.share && flags.publicURL == "":
		return ":" + address
	}
	return "127.0.0.1:" + address
}

func listen(ctx context.Context, flags *serveFlags) (net.Listener, error) {
	address := listenAddress(flags)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	const inUseOnWindows = syscall.Errno(10048)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows):
		_, taken, _ := net.SplitHostPort(address)
		port, _ := strconv.Atoi(taken)
		return nil, words.Error("serve.port_in_use", taken, port%65535+1)
	case errors.As(err, new(*net.AddrError)) || errors.As(err, new(*net.DNSError)):
		return nil, badInput("serve.bad_listen", defaultPort, err)
	}
	return nil, words.Error("serve.cannot_listen", err)
}

// localURL is where a browser on this machine finds the server.
func localURL(bound *net.TCPAddr) string {
	if bound.IP.IsUnspecified() || bound.IP.Equal(net.IPv4(127, 0, 0, 1)) {
		return fmt.Sprintf("http://localhost:%d", bound.Port)
	}
	return "http://" + bound.String()
}

// sharedURL is where a phone on the same network finds the server.
func sharedURL(bound *net.TCPAddr) (*url.URL, error) {
	address := *bound
	if bound.IP.IsUnspecified() {
		address.IP = networkIP()
		if address.IP == nil {
			return nil, words.Error("serve.no_network")
		}
	}
	return &url.URL{Scheme: "http", Host: address.String(), Path: "/"}, nil
}

// networkIP returns this machine's likeliest address on a local network, or nil.
// Tunnels and the bridges of containers come last.
func networkIP() net.IP {
	interfaces, _ := net.Interfaces()
	var fallback net.IP
	for _, device := range interfaces {
		virtual := device.Flags&net.FlagPointToPoint != 0
		for _, prefix := range []string{"docker", "br-", "virbr", "veth", "vEthernet", "vmnet", "vboxnet"} {
			virtual = virtual || strings.HasPrefix(device.Name, prefix)
		}
		addresses, _ := device.Addrs()
		for _, address := range addresses {
			network, is := address.(*net.IPNet)
			if !is || device.Flags&net.FlagRunning == 0 || network.IP.To4() == nil || network.IP.IsLoopback() {
				continue
			}
			if !virtual && network.IP.IsGlobalUnicast() {
				return network.IP
			}
			fallback = network.IP
		}
	}
	return fallback
}

// parsePageURL returns a flag's URL, if it has one, with a path that ends in a slash or names
// the page's file, and with its host as a browser writes it in Origin.
func parsePageURL(flag, text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	public, err := url.Parse(strings.TrimSpace(text))
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Hostname() == "" ||
		public.User != nil || public.RawQuery != "" || public.Fragment != "" {
		return nil, badInput("serve.bad_url", flag, text)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[public.Scheme]
	path := strings.TrimRight(public.Path, "/") + "/"
	// Some static hosts serve no folder, only files by their names.
	if flag == "--site-url" && strings.HasSuffix(public.Path, ".html") {
		path = public.Path
	}
	return &url.URL{Scheme: public.Scheme, Host: strings.TrimSuffix(strings.ToLower(public.Host), usualPort), Path: path}, nil
}
