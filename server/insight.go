package server

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/pprof"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/cango/cango/internal/hosting"
	"github.com/cango/cango/internal/text/plain"
)

// Handler serves /metrics for Prometheus, /healthz, and /debug/pprof. It asks
// for no password, so keep it off the internet.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.meter.Registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		health := s.health()
		if health != "ok" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprintln(w, health)
	})
	// All of pprof but the command line, which may hold a password.
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return mux
}

// health returns "ok", or what is wrong in the log's own words.
func (s *Server) health() string {
	if s.stopping.Load() {
		return "stopping"
	}
	troubles := []string{s.store.Health().Trouble}
	if s.node != nil {
		troubles = append(troubles, s.node.CutOff())
	}
	return cmp.Or(plain.Text(strings.Join(slices.DeleteFunc(troubles, func(t string) bool { return t == "" }), "; "), maxStatus), "ok")
}

func (s *Server) addGauges() {
	s.meter.Gauge("cango_players", "Characters in the game through this server.", func() float64 { return float64(s.hub.Travel.Players()) })
	s.meter.Gauge("cango_watchers", "Connections that watch.", func() float64 { return float64(s.hub.Watchers()) })
	s.meter.Gauge("cango_connections", "Sessions, in the game or at the title.", func() float64 { return float64(s.hub.Sessions()) })
	s.meter.Gauge("cango_rooms", "Rooms in memory.", func() float64 { return float64(len(s.rooms.Running())) })
	s.meter.Gauge("cango_room_queue_depth", "Jobs waiting for the busiest room.", func() float64 { return float64(s.rooms.Backlog()) })
	s.meter.Gauge("cango_save_queue_depth", "Characters waiting to be saved.", func() float64 {
		n, _ := s.store.Backlog()
		return float64(n)
	})
	s.meter.Gauge("cango_save_delay_seconds", "Age of the oldest change that is not yet saved.", func() float64 {
		_, delay := s.store.Backlog()
		return delay.Seconds()
	})
	s.meter.Counter("cango_save_failures_total", "Tries at saving that failed, and were made again.", func() int { return s.store.Health().Failures })
	s.meter.Counter("cango_saves_lost_total", "Characters whose last changes here were refused, because another node had taken them.",
		func() int { return s.store.Health().Lost })
	s.meter.Counter("cango_characters_seized_total", "Characters taken from a node that had not handed them back.",
		func() int { return s.store.Health().Seized })
	s.meter.Counter("cango_log_lines_dropped_total", "Lines that the log's reader was too slow for.", hosting.Of(s).DroppedLogLines)
}
