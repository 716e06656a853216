package auditor

import (
	"cmp"
	"encoding/hex"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/view"
)

// reviewer returns the name that findings on a ledger file go under, or "" until there is one.
func (p page) reviewer() string {
	if p.audit.session == nil {
		return ""
	}
	name, _ := hex.DecodeString(p.Recall(p.audit.nameCookie)) // if it is mangled, the page asks again
	return cmp.Or(string(name), p.audit.session.Reviewer)
}

func (a *auditing) nameReviewer(r *pages.Request) error {
	name, err := decide.CheckReviewer(r.Fields.Text("reviewer"))
	if err != nil {
		return err
	}
	r.Remember(a.nameCookie, hex.EncodeToString([]byte(name)))
	return r.Done(pageAfter(r), "")
}

// asReviewer returns the ledger as its reviewer sees it. A ledger file has no logins, so there the reviewer's typed name says which acts are their own.
func (p page) asReviewer(v view.Viewer) (view.Ledger, error) {
	v.Reviewer = p.reviewer()
	return v.Ledger()
}
