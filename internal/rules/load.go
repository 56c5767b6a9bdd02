package rules

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// Source is the built-in rules file.
//
//go:embed rules.toml
var Source []byte

// Default returns the built-in rules, which all callers share and none may change.
var Default = sync.OnceValue(func() *Rules {
	r, err := Load(nil)
	if err != nil {
		panic("built-in rules: " + err.Error())
	}
	return r
})

// Load returns the built-in rules with a host's file laid over them.
func Load(override []byte) (*Rules, error) {
	override = bytes.TrimPrefix(override, []byte("\ufeff"))
	if err := decode(override, new(Rules)); err != nil {
		return nil, err
	}
	// Decoding twice into one value would replace a monster whole, so the two
	// files are merged as untyped tables first.
	var base, over map[string]any
	if err := errors.Join(toml.Unmarshal(Source, &base), toml.Unmarshal(override, &over)); err != nil {
		return nil, err
	}
	overlay(base, over)
	merged, err := toml.Marshal(base)
	if err != nil {
		return nil, err
	}
	r := new(Rules)
	if err := decode(merged, r); err != nil {
		return nil, err
	}
	return r, r.check()
}

func overlay(base, over map[string]any) {
	for key, value := range over {
		below, wasTable := base[key].(map[string]any)
		if above, isTable := value.(map[string]any); isTable && wasTable {
			overlay(below, above)
		} else {
			base[key] = value
		}
	}
}

func decode(text []byte, r *Rules) error {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(r)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		key := unknown.Errors[0].Key()
		return fmt.Errorf("line %d: unknown key %q", line, key[len(key)-1])
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

// checker collects what is wrong with a rules file.
type checker struct{ faults []error }

func (c *checker) require(ok bool, key, what string) {
	if !ok {
		c.faults = append(c.faults, fmt.Errorf("%s must be %s", key, what))
	}
}

func between[T int | Millis | Pace](c *checker, key string, value, low, high T) {
	c.require(value >= low && value <= high, key, fmt.Sprintf("from %v to %v, not %v", low, high, value))
}

// Bounds that keep the arithmetic safe and every search small.
const (
	maxStat     = 1_000_000
	maxDistance = 40
	maxRadius   = 8
	maxTime     = 24 * 60 * 60 * 1000
)

func (r *Rules) check() error {
	c := new(checker)
	p := &r.Player
	between(c, "player.speed", p.Speed, 1, 20)
	between(c, "player.jump_ms", p.Jump, 50, 1000)
	between(c, "player.swing_ms", p.Swing, 50, 1000)
	between(c, "player.teleport_cells", p.TeleportCells, 0, maxDistance)
	between(c, "player.hp_growth", p.HPGrowth, 0, 1000)
	between(c, "player.regen_percent", p.RegenPercent, 0, 100)
	between(c, "monsters.hp_growth", r.Growth.HP, 0, 1000)
	between(c, "rewind.player_ms", r.Rewind.Player, 0, 1000)
	between(c, "rewind.monster_ms", r.Rewind.Monster, 0, 1000)
	c.require(slices.IsSorted(p.Levels), "player.levels", "in rising order")
	for _, name := range slices.Sorted(maps.Keys(r.Classes)) {
		class, key := r.Classes[name], "class."+name
		c.require(ClassTemplate(name) != 0, key, "knight, archer or mage")
		between(c, key+".hp", class.HP, 1, maxStat)
		between(c, key+".damage", class.Damage, 0, maxStat)
		c.attack(key+".attack", class.Attack, Strike, Ring, Shot)
		c.attack(key+".skill", class.Skill, Strike, Ring, Shot)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Monsters)) {
		c.monster("monster."+name, r.Monsters[name])
	}
	r.checkProgress(c)
	return errors.Join(c.faults...)
}

func (c *checker) monster(key string, b *MonsterKind) {
	c.require(b.Name != "", key+".name", "set")
	between(c, key+".hp", b.HP, 1, maxStat)
	between(c, key+".damage", b.Damage, 0, maxStat)
	between(c, key+".speed", b.Speed, 0.1, 10)
	between(c, key+".sight", b.Sight, 0, maxDistance)
	between(c, key+".leash", b.Leash, 1, maxDistance)
	between(c, key+".roam", b.Roam, 0, maxDistance)
	between(c, key+".pack", b.Pack, 0, maxDistance)
	between(c, key+".respawn_ms", b.Respawn, 1000, maxTime)
	for _, attack := range b.Attacks {
		c.attack(key+".attacks", attack, Strike, Lunge, Ring, Shot, Rain)
		between(c, key+".attacks.windup_ms", attack.Windup, 100, 10_000)
	}
}

func (c *checker) attack(key string, b AttackKind, shapes ...Shape) {
	c.require(slices.Contains(shapes, b.Shape), key+".shape", fmt.Sprintf("one of %v", shapes))
	between(c, key+".reach", b.Reach, 1, maxDistance)
	between(c, key+".radius", b.Radius, 0, maxRadius)
	between(c, key+".cooldown_ms", b.Cooldown, 0, maxTime)
	between(c, key+".speed", b.Speed, 0, 30)
	switch b.Shape {
	case Strike:
		c.require(b.Reach == 1, key+".reach", "1 for a strike")
	case Ring:
		between(c, key+".reach", b.Reach, 1, maxRadius)
	case Shot:
		c.require(b.Projectile() != 0, key+".shot", fmt.Sprintf("one of %v", slices.Sorted(maps.Keys(shots))))
		between(c, key+".speed", b.Speed, 1, 30)
	}
}
