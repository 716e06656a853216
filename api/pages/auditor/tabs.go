package auditor

import (
	"larpledger/api/pages"
	"larpledger/projections/text"
)

// A tab is one part of the audit. It opens on its first page, and links to its other pages.
type tab struct {
	label text.Message
	icon  string
	pages []pages.NavLink
}

// tabs must fit in one row on a phone, so a new page goes under one of them.
var tabs = []tab{
	{"Concerns", "scale", []pages.NavLink{
		{Label: "What to look at", Path: "audit"},
		{Label: "Luck", Path: "audit/fairness"},
	}},
	{"Cases", "inbox", []pages.NavLink{
		{Label: "Queue", Path: "audit/queue"},
		{Label: "Complaints", Path: "audit/complaints"},
		{Label: "Disputes", Path: "audit/disputes"},
		{Label: "Findings", Path: "audit/findings"},
	}},
	{"Overrides", "gavel", []pages.NavLink{
		{Label: "Override log", Path: "audit/log"},
		{Label: "Each GM", Path: "audit/review"},
	}},
	{"Play", "scroll", []pages.NavLink{
		{Label: "Entries", Path: "audit/entries"},
		{Label: "Story", Path: "audit/story"},
		{Label: "Characters", Path: "audit/characters"},
		{Label: "Totals", Path: "audit/totals"},
	}},
	{"Report", "file-text", []pages.NavLink{
		{Label: "Report", Path: "audit/report"},
	}},
	{"Proof", "shield-check", []pages.NavLink{
		{Label: "Verify", Path: "audit/verify"},
		{Label: "Ledger", Path: "audit/ledger"},
	}},
}

// tabLinks returns the tabs as an auditor's navigation. GMs have their own navigation, and get these links in the page.
func tabLinks() []pages.NavLink {
	links := make([]pages.NavLink, len(tabs))
	for i, t := range tabs {
		links[i] = pages.NavLink{Label: t.label, Icon: t.icon, Path: t.pages[0].Path, Roles: auditors}
		for _, other := range t.pages[1:] {
			links[i].Also = append(links[i].Also, other.Path)
		}
	}
	return links
}
