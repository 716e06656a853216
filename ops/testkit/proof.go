package testkit

import (
	"net/http"
	"strings"

	"larpledger/projections/proof"
)

// Proves fails the test unless the answer is a ledger or a public copy that verifies, and agrees
// with each history. The histories must be signed by the key that has this fingerprint.
func (a Answer) Proves(fingerprint string, histories ...Answer) {
	a.t.Helper()
	evidence := proof.Evidence{Keys: []proof.Fingerprint{proof.Fingerprint(fingerprint)}}
	for _, history := range histories {
		evidence.Histories = append(evidence.Histories, proof.ReadHistory("", []byte(history.Want(http.StatusOK, `"signature"`).Body)))
	}
	if result, err := proof.Check(strings.NewReader(a.Want(http.StatusOK).Body), evidence); err != nil || !result.Passed() {
		a.t.Errorf("%s\ndoes not pass: %+v, %+v, %v", a.request, result.Finding, result.Histories, err)
	}
}

// Fingerprint returns the fingerprint of the signing key of c's game.
func (c Client) Fingerprint() string {
	c.t.Helper()
	return As[struct {
		Fingerprint string `json:"fingerprint"`
	}](c.Get("").Want(http.StatusOK, `"fingerprint"`)).Fingerprint
}
