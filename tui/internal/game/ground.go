package game

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// ground is the terrain as it was last drawn, which is kept until the outlook changes.
type ground struct {
	outlook outlook
	picture screen.Buffer
	// landmarks are the cells of it that no word may cover.
	landmarks []grid.Cell
	// exits are those to be named.
	exits []wire.Exit
}

// outlook is all that decides how the terrain is drawn, and what is seen of a dark room and remembered.
type outlook struct {
	// me is new with each map.
	me     *client.MyPlayer
	camera camera
	// The rest is zero where everything is in sight. things is a hash of them.
	eye     grid.Cell
	horizon *proto.Viewport
	things  uint64
}

func (p *play) outlook() outlook {
	now := outlook{me: p.Me, camera: p.camera}
	if !p.Map.Dark && p.dark.horizon == nil {
		return now
	}
	now.eye, now.horizon = p.Me.Body.Cell, p.dark.horizon
	for _, o := range p.Objects() {
		if o.Template.Family() != rules.Thing {
			continue
		}
		now.things = mix(now.things, int(o.ID), int(o.Template), o.Cell.X, o.Cell.Y, int(o.Terrain))
		if o.On {
			now.things++
		}
	}
	return now
}

func (p *play) drawGround(b *screen.Buffer) {
	g, view := &p.ground, p.camera.view
	if now := p.outlook(); now != g.outlook {
		g.outlook = now
		p.dark.look(p)
		g.redraw(p)
	}
	b.Blit(view.X, view.Y, &g.picture)
	for _, c := range g.landmarks {
		p.keepClear(client.SpotOf(c), 1)
	}
}

func (g *ground) redraw(p *play) {
	cam, theme := &p.camera, art.ThemeNamed(p.Map.Theme)
	g.picture.Resize(cam.view.W, cam.view.H)
	g.landmarks = g.landmarks[:0]
	g.exits = slices.DeleteFunc(namedExits(p.Map), func(e wire.Exit) bool {
		_, _, visible := cam.place(client.SpotOf(e.Cell))
		return !visible || !p.dark.knows(e.Cell)
	})
	for y := range cam.view.H {
		for x := range cam.view.W / 2 {
			c := grid.Cell{X: cam.corner.X + x, Y: cam.corner.Y + y}
			p.dark.shade(c, theme.Tile(p.Map.Grid, c)).Draw(&g.picture, 2*x, y)
			if t := p.Map.Grid.At(c); (t == grid.Torch || t == grid.Doorway) && p.dark.knows(c) {
				g.landmarks = append(g.landmarks, c)
			}
		}
	}
}
