package venue

import (
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"larpledger/projections/problem"
)

// maxAddress keeps a badge's QR code coarse enough for a dim corridor.
const maxAddress = 80

// parseAddress reads an address as people type one, and returns it in one spelling.
func parseAddress(typed string) (string, error) {
	text := strings.ToLower(strings.TrimSpace(typed))
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err == nil && u.Port() != "" {
		_, err = strconv.ParseUint(u.Port(), 10, 16)
	}
	switch {
	case err != nil || u.Hostname() == "" || u.User != nil || defaultPorts[u.Scheme] == "":
		return "", problem.Invalid("address", "must be like http://192.168.1.20:8080, not %.80q", typed)
	case strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "":
		return "", problem.Invalid("address", "must end after the host and port, as %s://%s does", u.Scheme, u.Host)
	case len(text) > maxAddress:
		return "", problem.Invalid("address", "may have %d characters at most", maxAddress)
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.TrimSuffix(u.Host, ":"), ":"+defaultPorts[u.Scheme]), nil
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// addressParts are the parts of an address that parseAddress returned.
type addressParts struct{ scheme, host, port string }

func split(address string) addressParts {
	u, err := url.Parse(address)
	if err != nil {
		return addressParts{}
	}
	p := addressParts{u.Scheme, u.Hostname(), u.Port()}
	if p.port == "" {
		p.port = defaultPorts[p.scheme]
	}
	return p
}

// Loopback reports whether an address works only on the laptop itself.
func Loopback(address string) bool {
	host := split(address).host
	ip, _ := netip.ParseAddr(host) // a host name gives the zero Addr, which is not loopback
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

func onSamePort(scheme, address string) string {
	at := split(address)
	moved, err := parseAddress(scheme + "://" + net.JoinHostPort(at.host, at.port))
	if err != nil {
		return address
	}
	return moved
}
