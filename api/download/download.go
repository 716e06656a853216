// Package download makes the files that both the API and the pages offer for download.
package download

import (
	"io"
	"mime"
	"net/http"

	"larpledger/projections/view"
)

// CSV is the content type of a CSV file.
const CSV = "text/csv; charset=utf-8"

// Name returns the name of a game's file, such as larpledger-con-roster.csv for the ending "-roster.csv".
func Name(game, ending string) string { return "larpledger-" + game + ending }

// Attach tells a browser to save the answer as a file with a name.
func Attach(header http.Header, name string) {
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// Write sends a file that is held in pieces.
func Write(w io.Writer, pieces ...[]byte) error {
	for _, piece := range pieces {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// A History is a character's whole history, as a file.
type History struct {
	Name   string
	Record view.Record
}

// HistoryOf returns a character's history, with its receipts. Staff may name a character
// in forCharacter, to get the copy that the player of that character would get.
func HistoryOf(v view.Viewer, character, forCharacter string) (History, error) {
	v, err := v.For(forCharacter)
	if err != nil {
		return History{}, err
	}
	record, err := v.Record(character)
	name := Name(record.Game.ID, "-"+record.Sheet.ID)
	if record.StaffOnly != "" {
		name += "-STAFF-ONLY"
	}
	return History{name + ".json", record}, err
}
