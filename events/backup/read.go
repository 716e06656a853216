package backup

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"larpledger/events"
	"larpledger/events/durable"
	"larpledger/events/secrets"
)

// Contents are the games and secrets that a backup holds.
type Contents struct {
	Games   []Copy
	Secrets map[string][]byte
	Faults  []error // what could not be read
}

// A Copy is a game's ledger file in a backup. The file may be damaged or cut off.
type Copy struct {
	Game    string
	Open    func() (io.ReadCloser, error)
	Reached events.Seq // the last seq that the original ledger is known to have had, or 0
}

// ErrNone says that a folder holds no backup.
var ErrNone = errors.New("there is no " + manifestFile + " in it")

// Read returns the backup in a folder, which must stay open while its games are read.
func Read(root *os.Root) (Contents, error) {
	c := Contents{Secrets: map[string][]byte{}}
	switch m, err := readManifest(root); {
	case err == nil:
		c.Secrets[secrets.BackupIDKey] = []byte(m.Store)
	case errors.Is(err, errDamaged):
		c.Faults = append(c.Faults, err)
	case errors.Is(err, fs.ErrNotExist):
		return c, ErrNone
	default:
		return c, err
	}
	files, err := c.readFolder(root, "")
	for _, file := range files {
		if game, ok := strings.CutPrefix(file.Name(), gamePrefix); ok && file.IsDir() && err == nil {
			var inside []fs.DirEntry
			if inside, err = c.readFolder(root, game); len(inside) > 0 {
				c.Games = append(c.Games, copyIn(root, game))
			}
		}
	}
	return c, err
}

// readFolder adds the secrets of a game, or of the server if game is "", and returns the files in their folder.
func (c *Contents) readFolder(root *os.Root, game string) ([]fs.DirEntry, error) {
	files, err := fs.ReadDir(root.FS(), folderOf(game))
	for _, file := range files {
		key, ok := keyOfFile(game, file.Name())
		if !ok {
			continue
		}
		if value, err := readSecret(root, key); err == nil {
			c.Secrets[key] = value
		} else if !strings.HasSuffix(file.Name(), durable.DraftSuffix) { // nothing relies on a draft that was cut off
			c.Faults = append(c.Faults, err)
		}
	}
	return files, err
}

func copyIn(root *os.Root, game string) Copy {
	return Copy{Game: game, Open: func() (io.ReadCloser, error) { return root.Open(ledgerPath(game)) }}
}

// An Extent says how much of a copy is an unbroken chain.
type Extent struct {
	Good   events.Seq        // the commands that end at or before this seq are whole
	Damage *events.LineError // nil if all that follows is a last write that was cut off
}

// Examine follows a copy's hash chain. It does not check the events against the rules, since a restore
// must keep whatever was played. For a ledger that a later release wrote, it returns [events.ErrNewer].
func (c Copy) Examine() (Extent, error) {
	damagedWhole := func(why string) Extent { return Extent{Damage: &events.LineError{Line: 1, Err: errors.New(why)}} }
	file, err := c.Open()
	if errors.Is(err, fs.ErrNotExist) {
		return damagedWhole("the ledger file is missing"), nil
	} else if err != nil {
		return Extent{}, err
	}
	defer file.Close()
	var good events.Seq
	for command, err := range events.Commands(file) {
		switch broken, isBroken := errors.AsType[*events.LineError](err); {
		case isBroken && !errors.Is(err, events.ErrNewer):
			return c.extentBefore(broken, good)
		case err != nil:
			return Extent{}, err
		case command[0].Game != c.Game:
			return damagedWhole("it is the ledger of another game"), nil
		}
		good = command[len(command)-1].Seq
	}
	return Extent{Good: good}, nil
}

// extentBefore returns the extent of a copy whose chain is broken at a line. The commands up to good were read without error.
func (c Copy) extentBefore(broken *events.LineError, good events.Seq) (Extent, error) {
	bad := events.Seq(broken.Line)
	before, line, err := c.linesAt(bad)
	if err != nil || !bytes.HasSuffix(line, []byte("\n")) {
		return Extent{Good: good}, err
	}
	var links struct {
		Seq  events.Seq  `json:"seq"`
		Prev events.Hash `json:"prev"`
	}
	if json.Unmarshal(line, &links) == nil && links.Seq == bad && bad > 1 && links.Prev != (events.Hash{}) && links.Prev != sha256.Sum256(before) {
		good = min(good, bad-2) // this line's link does not match, so it is the line before that was changed
	}
	return Extent{good, broken}, nil
}

// Has reports whether a copy has the event that a receipt is for.
func (c Copy) Has(r events.Receipt) (bool, error) {
	_, line, err := c.linesAt(r.Seq)
	return sha256.Sum256(TrimLine(line)) == r.Hash, err
}

// linesAt returns line n-1 as it was hashed, and line n as it is in the file, with its line end.
func (c Copy) linesAt(n events.Seq) (before, line []byte, err error) {
	file, err := c.Open()
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	for range n {
		before = line
		if line, err = lines.ReadBytes('\n'); err != nil && !errors.Is(err, io.EOF) {
			return nil, nil, err
		}
	}
	return TrimLine(before), line, nil
}

// TrimLine returns a line as it was hashed, without what an editor may have added.
func TrimLine(line []byte) []byte {
	return slices.Clip(bytes.TrimRight(bytes.TrimPrefix(line, []byte("\uFEFF")), "\r\n"))
}
