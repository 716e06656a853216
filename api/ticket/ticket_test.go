package ticket

import (
	"os"
	"testing"
	"time"
)

func TestATicketCountsOnceAndNotForLong(t *testing.T) {
	folder := Folder(t.TempDir())
	issue := func() string {
		ticket, err := folder.Issue()
		if err != nil || !Is(ticket) {
			t.Fatalf("got %q, %v", ticket, err)
		}
		return ticket
	}
	fresh, old := issue(), issue()
	then := time.Now().Add(-lifetime - time.Second)
	if err := os.Chtimes(folder.path(old), then, then); err != nil {
		t.Fatal(err)
	}
	if folder.Redeem(old) || folder.Redeem(prefix) || Folder(t.TempDir()).Redeem(fresh) || Folder("").Redeem(fresh) {
		t.Error("a ticket that is old, made up or another folder's was redeemed")
	}
	if !folder.Redeem(fresh) || folder.Redeem(fresh) {
		t.Error("a fresh ticket must count exactly once")
	}
}
