package gm

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A reader turns a form into a command.
type reader func(form) decide.Command

func always(command decide.Command) reader { return func(form) decide.Command { return command } }

// send commits a form's command, and returns its entry.
func send(r *pages.Request, reader reader) (view.Entry, error) {
	command, err := read(r, reader)
	if err != nil {
		return view.Entry{}, err
	}
	return pages.Send(r, command, func(v view.Viewer, done engine.Done) (view.Entry, error) { return v.Entry(done.Entry) })
}

// sendAndStay handles a form that stays on its page, and says what was recorded.
func sendAndStay(reader reader) pages.Handler {
	return func(r *pages.Request) error {
		entry, err := send(r, reader)
		if err != nil {
			return err
		}
		if entry.Contest != nil {
			return r.Done("", entry.Contest.Words().Verdict()+".")
		}
		return r.Done("", entry.Text)
	}
}

// sendAndSay is [sendAndStay] with a notice of its own.
func sendAndSay(notice text.Text, reader reader) pages.Handler {
	return func(r *pages.Request) error {
		command, err := read(r, reader)
		if err != nil {
			return err
		}
		if _, err := r.Send(command); err != nil {
			return err
		}
		return r.Done("", notice)
	}
}

// sendAndOpen handles a form that goes on to the page of its entry.
func sendAndOpen(reader reader) pages.Handler {
	return func(r *pages.Request) error {
		entry, err := send(r, reader)
		if err != nil {
			return err
		}
		return r.Done(r.URL("entries", entry.ID), "Recorded.")
	}
}
