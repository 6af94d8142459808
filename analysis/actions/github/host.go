package github

import (
	"cmp"
	"context"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"
)

const publicAPI = "https://api.github.com"

// Host is one deployment of GitHub.
type Host struct {
	Name string // as the gh CLI knows it, such as github.com
	API  string // the base of REST requests
	// Raw and Git serve files and refs outside the REST quota. Where they are empty, the API serves those too.
	Raw, Git string
	// Token finds the token for this deployment, if there is one. It may be slow, and is called at most once.
	Token func() string
}

// HostFromEnvironment returns the deployment that GITHUB_API_URL or GH_HOST names, else github.com.
func HostFromEnvironment() Host {
	api := strings.TrimRight(os.Getenv("GITHUB_API_URL"), "/")
	h := Host{Name: strings.ToLower(cmp.Or(os.Getenv("GH_HOST"), "github.com"))}
	variables := []string{"GH_TOKEN", "GITHUB_TOKEN"}
	enterpriseVariables := []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	switch {
	case api != "" && api != publicAPI:
		h.API, h.Name = api, ""
		if u, err := url.Parse(api); err == nil {
			h.Name = strings.ToLower(u.Hostname())
		}
		if h.Name == "api.github.com" || strings.HasSuffix(h.Name, ".ghe.com") {
			h.Name = strings.TrimPrefix(h.Name, "api.")
		}
		if h.EnterpriseServer() {
			// In a run on Enterprise Server, GITHUB_TOKEN belongs to GITHUB_API_URL.
			variables = append(enterpriseVariables, variables...)
		}
	case h.Name == "github.com":
		h.API, h.Raw, h.Git = publicAPI, "https://raw.githubusercontent.com", "https://github.com"
	case strings.HasSuffix(h.Name, ".ghe.com"):
		h.API = "https://api." + h.Name
	default:
		// Beside GH_HOST, as for the gh CLI, GH_TOKEN is still the token for github.com.
		h.API, variables = "https://"+h.Name+"/api/v3", enterpriseVariables
	}
	h.Token = func() string { return h.findToken(variables) }
	return h
}

// EnterpriseServer reports whether this is a GitHub that its owner hosts.
func (h Host) EnterpriseServer() bool {
	return h.Name != "" && h.Name != "github.com" && !strings.HasSuffix(h.Name, ".ghe.com") && !h.loopback()
}

func (h Host) loopback() bool {
	name := (&url.URL{Host: h.Name}).Hostname()
	address, err := netip.ParseAddr(h.Name)
	if err != nil {
		address, _ = netip.ParseAddr(name)
	}
	return name == "localhost" || address.IsLoopback()
}

func (h Host) findToken(variables []string) string {
	if !strings.HasPrefix(h.API, "https://") && !h.loopback() {
		return "" // it would cross the network in the clear
	}
	for _, variable := range variables {
		if token := strings.TrimSpace(os.Getenv(variable)); token != "" {
			return token
		}
	}
	if h.loopback() {
		return ""
	}
	// A locked keyring can make gh wait for ever.
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	gh := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname", h.Name)
	gh.WaitDelay = time.Second
	token, err := gh.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(token))
}
