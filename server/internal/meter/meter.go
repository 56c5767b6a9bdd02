// Package meter counts what a server does, for Prometheus.
package meter

import (
	"log/slog"
	"net"
	"runtime/debug"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Meter is one server's figures. It is safe for concurrent use.
type Meter struct {
	Registry *prometheus.Registry

	Updates     prometheus.Histogram
	Corrections prometheus.Counter
	// Commands counts by outcome, Refusals by what was turned away, and Panics by where.
	Commands, Refusals, Panics *prometheus.CounterVec

	received, sent prometheus.Counter
}

// New returns a meter with everything at zero.
func New() *Meter {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	auto := promauto.With(registry)
	counters := func(name, help, label string, values ...string) *prometheus.CounterVec {
		vec := auto.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
		for _, value := range values {
			vec.WithLabelValues(value)
		}
		return vec
	}
	bytes := counters("cango_bytes_total", "Bytes through the doors, after encryption.", "direction")
	return &Meter{
		Registry: registry,
		Updates: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "cango_room_update_seconds", Help: "Time that a room's 100 ms update takes, with the frames due then.",
			Buckets: []float64{.0001, .00025, .0005, .001, .0015, .002, .003, .004, .005, .0075, .01, .015, .025, .05, .1, .25},
		}),
		Corrections: auto.NewCounter(prometheus.CounterOpts{Name: "cango_corrections_total", Help: "Predictions overruled, as clients report them."}),
		Commands:    counters("cango_commands_total", "Player commands, by outcome.", "outcome", "done"),
		Refusals:    counters("cango_refusals_total", "What was turned away, by the limit or rule that did it.", "reason", "protocol"),
		Panics:      counters("cango_panics_total", "Faults that were contained.", "in", "room", "connection"),
		received:    bytes.WithLabelValues("in"),
		sent:        bytes.WithLabelValues("out"),
	}
}

// Refuse counts one refusal.
func (m *Meter) Refuse(reason string) { m.Refusals.WithLabelValues(reason).Inc() }

// Panicked returns a function that counts and logs a contained panic, whose value may be anything.
func (m *Meter) Panicked(in string, log *slog.Logger) func(fault any) {
	return func(fault any) {
		m.Panics.WithLabelValues(in).Inc()
		log.Error(in+" failed", "panic", fault, "stack", string(debug.Stack()))
	}
}

// Gauge adds a figure that is read when asked for.
func (m *Meter) Gauge(name, help string, read func() float64) {
	m.Registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read))
}

// Counter is Gauge for a figure that only rises.
func (m *Meter) Counter(name, help string, read func() int) {
	m.Registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read()) }))
}

// Count returns conn with its bytes counted.
func (m *Meter) Count(conn net.Conn) net.Conn { return &counted{conn, m} }

type counted struct {
	net.Conn
	meter *Meter
}

func (c *counted) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.meter.received.Add(float64(n))
	return n, err
}

func (c *counted) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	c.meter.sent.Add(float64(n))
	return n, err
}
