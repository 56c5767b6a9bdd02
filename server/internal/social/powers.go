package social

import (
	"errors"
	"fmt"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

func notPlaying(name string) error {
	return UserError(fmt.Sprintf("Nobody called %q is playing.", name))
}

func (o officer) kick(r admin.Request) (string, error) {
	p, online := o.seekAnyone(r.Target)
	if !online {
		return "", notPlaying(r.Target)
	}
	if err := o.mayTouch(p.subject()); err != nil {
		return "", err
	}
	o.World.EjectName(p.Name, store.Ruling{Reason: r.Text}.Tell("You were kicked from the server"))
	return "Kicked " + p.Name + ".", nil
}

// move takes the target to another player. In the game, the officer is one of the two.
func (o officer) move(r admin.Request) (string, error) {
	switch {
	case o.isHost():
	case r.Verb == "tp":
		r.Target, r.To = o.name, r.Target
	default:
		r.To = o.name
	}
	p, online := o.Seek(r.Target)
	if !online {
		return "", notPlaying(r.Target)
	}
	to, online := o.Seek(r.To)
	switch {
	case !online:
		return "", notPlaying(r.To)
	case p.ID == to.ID:
		return "", UserError("Name somebody else.")
	case p.Room.IsFloor() || to.Room.IsFloor():
		return "", UserError("Nobody can be taken into or out of the Depths.")
	case to.Room.Owner != 0 && to.Room != p.Room:
		return "", UserError(to.Name + " is in a private room, which only their party can enter.")
	case p.Building:
		return "", UserError(p.Name + " is in the editor.")
	case p.HP <= 0 || p.Downed:
		return "", UserError(p.Name + " has fallen, and cannot be moved just now.")
	}
	if err := o.mayTouch(p.subject()); err != nil {
		return "", err
	}
	o.World.Tell(Word{To: []string{p.Name}, Move: &world.Move{To: to.place(), Beside: to.Name, Own: p.Name == o.name}})
	switch o.name {
	case p.Name:
		return "", nil // their room tells them
	case to.Name:
		return "Bringing " + p.Name + " to you.", nil
	}
	return "Taking " + p.Name + " to " + to.Name + ".", nil
}

func (o officer) rename(r admin.Request) (string, error) {
	character, found, err := o.Store.Find(o.ctx, r.Target)
	if err == nil && !found {
		err = UserError(fmt.Sprintf("No saved character is called %q. A guest cannot be renamed, only kicked.", r.Target))
	}
	if err == nil {
		err = o.mayTouch(store.AccountSubject(character.Account))
	}
	if err != nil {
		return "", err
	}
	name, err := names.Clean(r.To)
	if err == nil {
		err = o.Words.Check(name)
	}
	if err != nil {
		return "", BadName(err)
	}
	for _, p := range o.Everyone() {
		if p.ID < 0 && names.Alike(p.Name, name) {
			return "", ExplainName(name, store.ErrLookAlike)
		}
	}
	if err := o.Store.Rename(o.ctx, character, name); err != nil {
		return "", ExplainName(name, err)
	}
	o.World.EjectName(character.Name, store.Ruling{Reason: r.Text}.Tell("Connect again to play on. A moderator has changed your name to "+name))
	o.World.Review() // which has parties and lists of the ignored looked up again
	return character.Name + " is now " + name + ".", nil
}

// BadName puts into words why a name is not clean, or has a refused word.
func BadName(why error) error { return UserError("That name will not do: " + why.Error() + ".") }

// ExplainName puts the store's refusal of a name into words. Any other error it returns as it is.
func ExplainName(name string, err error) error {
	switch {
	case errors.Is(err, store.ErrLookAlike):
		return UserError("The name " + name + " looks like one that is taken. Please choose another.")
	case errors.Is(err, store.ErrNameTaken):
		return UserError("The name " + name + " is taken. Please choose another.")
	}
	return err
}
