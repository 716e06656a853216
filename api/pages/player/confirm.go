package player

import (
	"fmt"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// entryWord is what an entry's page asks its player, and what that player has said of the entry.
type entryWord struct {
	Said     view.Word
	Question *view.Question
	Appeals  []view.Question // the rulings on the page that answer the player's appeals
}

func gatherWord(v view.Viewer, id events.Seq, file view.CaseFile) entryWord {
	word := entryWord{Said: v.Word(id), Question: v.Question(id)}
	for _, ruling := range file.Rulings {
		if q := v.Question(ruling.ID); q != nil && q.EndsAppeal {
			word.Appeals = append(word.Appeals, *q)
		}
	}
	return word
}

// partID names one part of a question on a page. It stays the same while a fight gains rounds, and so does what is typed there.
func partID(part string, login pages.Login, q view.Question) string {
	return fmt.Sprint(part, "-", login.Key, "-", q.Entries[0].ID)
}

// movesOf tells what each side of a contest is said to have played and drawn, which the contest's brief leaves out.
func movesOf(r *pages.Request, c *view.Contest) text.Text {
	var moves []text.Text
	for _, side := range []*view.Side{c.Side("actor"), c.Side("opponent")} {
		if move := declared(side); move != "" {
			moves = append(moves, r.Catalogue.Say("{name}: {move}.", text.With("name", side.Called()), text.With("move", move)))
		}
	}
	return text.Sentences(text.Sentences(moves...), c.Words().Drawn())
}

func confirm(r *pages.Request) error {
	command := decide.Confirm{Entries: r.Fields.Seqs("entries")}
	if _, err := r.Send(command); err != nil {
		return err
	}
	var last view.Entry
	if err := r.View(func(v view.Viewer) (err error) {
		last, err = v.Entry(command.Entries[len(command.Entries)-1])
		return err
	}); err != nil {
		return err
	}
	return r.Done("", r.Catalogue.Count(len(command.Entries),
		"You confirmed no. {id}: {headline}", "You confirmed {count} rounds. The last was no. {id}: {headline}",
		text.With("id", last.ID), text.With("headline", headline(last))))
}
