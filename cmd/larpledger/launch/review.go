package launch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"larpledger/api/pages/auditor"
	"larpledger/api/review"
	"larpledger/api/server"
	"larpledger/api/venue"
	"larpledger/projections/proof"
)

// ReviewOptions are the flags of "larpledger review".
type ReviewOptions struct {
	Listen string // there is no login, so it must be on loopback

	// Path is where the ledger is. Findings are kept beside it, so with none they cannot be.
	Path     string
	Reviewer string // if empty, the page asks
	// Findings are other reviewers' files, besides those beside the ledger. It is a pointer so that the options can be compared.
	Findings *[]string

	Out io.Writer // for the address, and the result of verification
	Log *slog.Logger
}

// Review serves the audit pages for a ledger file until ctx ends.
func Review(ctx context.Context, ledger io.Reader, options ReviewOptions) error {
	file, err := io.ReadAll(ledger)
	if err != nil {
		return err
	}
	session, err := review.Open(file, review.Config{Ledger: options.Path, Others: *cmp.Or(options.Findings, new([]string)), Reviewer: options.Reviewer, Clock: time.Now})
	if err != nil {
		return err
	}
	site, err := auditor.Review(session, options.Log)
	if err != nil {
		return err
	}
	listener, err := server.Listen(options.Listen, "", "")
	if err != nil {
		return err
	}
	defer listener.Close()
	if site.Alarm != "" {
		fmt.Fprintln(options.Out, printable(site.Alarm))
	} else {
		fmt.Fprintln(options.Out, "The ledger passes verification.")
	}
	if session.PublicCopy() {
		signer := proof.Signer{Fingerprint: session.Signer.Fingerprint(), Standing: proof.Unconfirmed}
		fmt.Fprintln(options.Out, "It is a public copy, without struck words or staff's notes.", signer.Text(), "The Verify page takes it.")
	}
	fmt.Fprintf(options.Out, "Its audit is at http://%s\n%sPress Ctrl-C to stop.\n", listener.Addr(), aboutFiles(session))
	return listener.Serve(ctx, ownNamesOnly(site), options.Log)
}

// aboutFiles says where findings are kept, and which were read.
func aboutFiles(session *review.Session) string {
	out := new(strings.Builder)
	if offer := session.Options().Review(); offer.OK {
		fmt.Fprintln(out, printable("Findings are kept in "+session.Folder()+", in a file for each reviewer."))
	} else {
		fmt.Fprintln(out, printable(offer.Refusal.Detail))
	}
	for _, file := range session.Files() {
		if file.Fault != "" {
			fmt.Fprintln(out, printable(fmt.Sprintf("%s is left out: %s", file.Path, file.Fault)))
		} else {
			fmt.Fprintln(out, printable(fmt.Sprintf("Read %s's findings (%d) from %s", file.Reviewer, file.Count, file.Path)))
		}
	}
	return out.String()
}

// ownNamesOnly keeps out a web site that points its own name at loopback.
func ownNamesOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !venue.Loopback("http://" + r.Host) {
			http.Error(w, "Open the address that larpledger review printed.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
