package e2e

import "testing"

// realm is a world on real processes: one alone, or a cluster in which every room is behind a relay.
type realm struct {
	t *testing.T
	// rooms runs the rooms, and doors admits the players. They may be one.
	rooms, doors *process
	// balancer leads to doors, through every restart.
	balancer *proxy
	// maps is the world's folder.
	maps  string
	start func(flags []string)
	flags []string
}

// eachRealm runs a test on one server and on a cluster. The test opens the realm.
func eachRealm(t *testing.T, texts map[string]string, test func(t *testing.T, r *realm)) {
	t.Parallel()
	t.Run("alone", func(t *testing.T) {
		t.Parallel()
		r, data := &realm{t: t, balancer: newProxy(t, ""), maps: draw(t, texts)}, t.TempDir()
		r.start = func(flags []string) {
			r.rooms = spawn(t, data, append([]string{"--maps", r.maps, "--stop-warning", "0s"}, flags...)...)
			r.doors = r.rooms
		}
		test(t, r)
	})
	t.Run("cluster", func(t *testing.T) {
		c := newCluster(t, texts)
		r := &realm{t: t, balancer: newProxy(t, ""), maps: c.maps}
		r.start = func(flags []string) {
			r.rooms = c.node(flags...)
			r.doors = c.node(append([]string{"--doors-only"}, flags...)...)
		}
		test(t, r)
	})
}

func (r *realm) open(flags ...string) {
	r.t.Helper()
	r.flags = flags
	r.start(flags)
	r.rooms.maps = r.maps
	r.balancer.lead(r.doors.tcp)
}

func (r *realm) restart() {
	r.t.Helper()
	if r.doors.terminate(); r.rooms != r.doors {
		r.rooms.terminate()
	}
	r.open(r.flags...)
}

// robot enters a knight, who comes back after a cut or a restart.
func (r *realm) robot(name string) *robot {
	r.t.Helper()
	return newRobot(r.t, r.balancer.addr, r.t.TempDir(), name, true)
}
