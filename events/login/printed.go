package login

import "strconv"

// printedLength is the length of the codes on obstacles and badges. Those codes log nobody in.
const printedLength = 8

// ObstacleCode returns the code of an obstacle, such as K7QM-3XAB.
func (k *Key) ObstacleCode(game string, id int64) string {
	return printed(k.sum("obstacle", game, strconv.FormatInt(id, 10)))
}

// BadgeCode returns the code for a character's badge. The code stays the same when the character's login is replaced.
func (k *Key) BadgeCode(game, character string) string {
	return printed(k.sum("badge", game, character))
}

func printed(secret []byte) string {
	return ParsePrinted(crockford.EncodeToString(secret)[:printedLength])
}

// ParsePrinted returns the typed code of an obstacle or a badge in the form in which it is printed, or "" if its length is wrong.
func ParsePrinted(typed string) string {
	plain := symbols(typed)
	if len(plain) != printedLength {
		return ""
	}
	return plain[:printedLength/2] + "-" + plain[printedLength/2:]
}
