package input

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
)

// Keymap is which key works each control. The zero Keymap is QWERTY.
//
// Every control has one key of its own at all times, and the fixed keys cannot be
// taken. So no binding can cut a player off from moving, the options or leaving.
type Keymap struct {
	layout int
	// own is the keys that the player has chosen, over those of the layout.
	own [len(controls)]rune
}

// Layouts names the keyboards, by their numbers.
var Layouts = []string{"QWERTY", "AZERTY", "Dvorak", "Colemak"}

// The numbers of the first two.
const (
	QWERTY = iota
	AZERTY
)

// keyboards has, for each layout, the keys that differ from QWERTY's, and spare
// ones that step while nothing else has them. What is played by feel stays under
// the same fingers, and what is remembered by its letter keeps that if it can.
var keyboards = [...]struct {
	moved [len(controls)]rune
	spare map[rune]Control
}{
	{spare: map[rune]Control{'k': Up, 'h': Left, 'j': Down, 'l': Right}},
	{
		moved: [len(controls)]rune{Up: 'z', Left: 'q', Leave: 'p'},
		spare: map[rune]Control{'k': Up, 'h': Left, 'j': Down, 'l': Right, 'w': Up, 'a': Left},
	},
	{moved: [len(controls)]rune{
		Up: ',', Down: 'o', Right: 'e', Skill: '.', Skill2: 'j', Skill3: 'k', Teleport: 'u', Jump: 'q', Drink: 'p', Options: 'r', Leave: '\'',
	}},
	{moved: [len(controls)]rune{Down: 'r', Right: 's', Skill: 'f', Teleport: 't', Drink: 'p', Talents: 'g', Give: 'd'}},
}

// fixed keys work whatever is bound.
var fixed = map[rune]Control{
	tea.KeyUp: Up, tea.KeyLeft: Left, tea.KeyDown: Down, tea.KeyRight: Right,
	'8': Up, '4': Left, '2': Down, '6': Right,
	tea.KeyEnter: Chat, tea.KeyF1: Help, tea.KeyF2: Options,
}

// Layout returns the number of the keyboard.
func (m *Keymap) Layout() int { return m.layout }

// SetLayout changes it, and keeps the keys that the player has chosen.
func (m *Keymap) SetLayout(layout int) { m.layout = layout }

// Reset forgets the keys that the player has chosen.
func (m *Keymap) Reset() { *m = Keymap{layout: m.layout} }

// keys returns each control's. One whose key the player has put to other use has the one that this freed.
func (m *Keymap) keys() (keys [len(controls)]rune) {
	for c := range keys {
		keys[c] = cmp.Or(keyboards[m.layout].moved[c], controls[c].key)
	}
	for c, key := range m.own {
		if key == 0 {
			continue
		}
		if other := slices.Index(keys[:], key); other >= 0 {
			keys[other] = keys[c]
		}
		keys[c] = key
	}
	return keys
}

// Bind gives a control a key, and returns any other that had it, which gets the old one in exchange.
// It reports false for a key that cannot be bound.
func (m *Keymap) Bind(c Control, key rune) (traded Control, ok bool) {
	keys := m.keys()
	if !bindable(key) || key == keys[c] {
		return None, bindable(key)
	}
	if other := slices.Index(keys[:], key); other >= 0 {
		traded, m.own[other] = Control(other), keys[c]
	}
	m.own[c] = key
	return traded, true
}

// Control returns what a key does, and whether Shift was down.
func (m *Keymap) Control(k tea.Key) (c Control, shift bool) {
	key, shift := Letter(k)
	if IsEnter(k) {
		key = tea.KeyEnter
	}
	if c = m.find(key); c != None {
		return c, shift
	}
	// Most terminals send only the sign that Shift makes of a key.
	const shifted, unshifted = `<>":{}|_+~`, ",.';[]\\-=`"
	if i := strings.IndexRune(shifted, key); i >= 0 {
		return m.find(rune(unshifted[i])), true
	}
	return None, shift
}

func (m *Keymap) find(key rune) Control {
	keys := m.keys()
	if c := slices.Index(keys[:], key); c >= 0 {
		return Control(c)
	}
	return cmp.Or(fixed[key], keyboards[m.layout].spare[key])
}

// Direction returns the way that a key points, or None.
func (m *Keymap) Direction(k tea.Key) grid.Dir {
	c, _ := m.Control(k)
	return c.Intent().Dir
}

// Digit returns the one on a key. AZERTY has them under Shift, and a player need not hold it.
func (m *Keymap) Digit(k tea.Key) (n int, ok bool) {
	key, _ := Letter(k)
	if n = slices.Index([]rune(`à&é"'(-è_ç`), key); n >= 0 && m.layout == AZERTY && m.find(key) == None {
		return n, true
	}
	return int(key - '0'), key >= '0' && key <= '9'
}

// SuggestsAZERTY reports whether a key is that layout's Up, and has no other use.
func (m *Keymap) SuggestsAZERTY(k tea.Key) bool {
	key, _ := Letter(k)
	return *m == Keymap{} && key == keyboards[AZERTY].moved[Up]
}

// Save adds the keys that the player has chosen to some options, and takes out any others.
func (m *Keymap) Save(values map[string]string) {
	for c := Up; c < Count; c++ {
		delete(values, c.option())
		if m.own[c] != 0 {
			values[c.option()] = keyName(m.own[c])
		}
	}
}

// Load takes them up again. It passes over what makes no sense.
func (m *Keymap) Load(values map[string]string) {
	m.Reset()
	for c := Up; c < Count; c++ {
		if key := keyNamed(values[c.option()]); bindable(key) && !slices.Contains(m.own[:], key) {
			m.own[c] = key
		}
	}
}
