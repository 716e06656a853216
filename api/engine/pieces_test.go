package engine

import (
	"bytes"
	"slices"
	"testing"
)

func TestCopiesShareThePiecesThatDidNotChange(t *testing.T) {
	piecesOf := func(file []byte, earlier [][]byte) [][]byte {
		w := pieceWriter{earlier: earlier}
		for part := range slices.Chunk(file, 5000) {
			_, _ = w.Write(part) // it never fails
		}
		if w.endPiece(); !bytes.Equal(slices.Concat(w.pieces...), file) {
			t.Fatal("the pieces are not the file")
		}
		return w.pieces
	}
	lines := bytes.Repeat([]byte("a line\n"), pieceSize/2)
	first := piecesOf(slices.Concat([]byte("signature 1\n"), lines), nil)
	second := piecesOf(slices.Concat([]byte("signature 2\n"), lines, []byte("a later line\n")), first)
	for i, want := range []bool{false, true, true, false} {
		if shared := &first[i][0] == &second[i][0]; shared != want {
			t.Errorf("piece %d is shared: %t", i, shared)
		}
	}
}
