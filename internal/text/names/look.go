package names

import (
	"strings"

	"github.com/mtibben/confusables"
)

// Unicode's skeletons keep small capitals apart from capitals, and many Cyrillic
// letters are those. A terminal's cell does not.
const smallCapitals, fullCapitals = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋĸʟᴍʍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "ABCDEFGHIJKKLMMNOPRSTUVWYZ"

// shape returns what a text shares with those that are drawn like it, in lower case.
func shape(text string) string {
	outline := strings.Map(func(r rune) rune {
		if before, _, small := strings.Cut(smallCapitals, string(r)); small {
			return rune(fullCapitals[len([]rune(before))])
		}
		return r
	}, confusables.Skeleton(text))
	return confusables.Skeleton(Key(outline)) // again, since "m" has a skeleton that "M" has not
}

// Look returns a text by which to find the names that may be Alike. It is stored, so a change to it needs a migration.
func Look(name string) string { return strings.ReplaceAll(shape(name), "i", "l") }

// Alike reports whether one name could pass for another: as they are written, or in lower case.
// So Ian is like both lan and ian, but Elia is not like Ella.
func Alike(a, b string) bool { return shape(a) == shape(b) || shape(Key(a)) == shape(Key(b)) }
