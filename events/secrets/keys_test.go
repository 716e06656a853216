package secrets

import "testing"

// Stores and backups that users have made hold these keys.
func TestKeysNeverChange(t *testing.T) {
	for _, c := range []struct{ got, want, game string }{
		{AdminTokenKey, "admin-token", ""},
		{BackupIDKey, "backup-id", ""},
		{AddressKey("con"), "game.con.address", "con"},
		{NextSlipKey("con"), "game.con.next-slip", "con"},
		{loginKeyKey("con"), "game.con.login", "con"},
		{seedKey("con", 12), "game.con.seed.12", "con"},
		{RealNamesKey("con"), "game.con.players", "con"},
		{usedLoginsKey("con"), "game.con.seen", "con"},
		{noOpKeysKey("con"), "game.con.idle", "con"},
	} {
		if c.got != c.want {
			t.Errorf("a key is %q, want %q", c.got, c.want)
		}
		if game, name := SplitKey(c.want); game != c.game || JoinKey(game, name) != c.want {
			t.Errorf("%q splits into the game %q and the name %q", c.want, game, name)
		}
	}
}
