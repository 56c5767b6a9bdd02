package bench

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

// clockTick is the unit of CPU time in /proc, which Linux fixes for programs.
const clockTick = 10 * time.Millisecond

var memoryLines = regexp.MustCompile(`VmHWM:\s+(\d+) kB\s+VmRSS:\s+(\d+) kB`)

// usage is what the operating system says that a process has cost so far.
type usage struct {
	at           time.Time
	user, system time.Duration
	// waited is how long its threads were ready to run, but had no core.
	waited          time.Duration
	rssMiB, peakMiB Figure
}

func (u usage) cpu() time.Duration { return u.user + u.system }

// cores returns how many cores the process has kept busy since an earlier reading.
func (u usage) cores(since usage) Figure {
	return Figure(u.cpu()-since.cpu()) / Figure(u.at.Sub(since.at))
}

func (c *child) usage() (usage, error) { return readUsage(c.process.Pid) }

func readUsage(pid int) (usage, error) {
	dir, u := "/proc/"+strconv.Itoa(pid), usage{at: time.Now()}
	stat, statErr := os.ReadFile(dir + "/stat")
	status, statusErr := os.ReadFile(dir + "/status")
	if err := errors.Join(statErr, statusErr); err != nil {
		return u, fmt.Errorf("cannot read the cost of process %d: %w", pid, err)
	}
	// Fields are counted from after the program's name, which may hold spaces.
	const userField, systemField = 11, 12
	fields, memory := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]), memoryLines.FindSubmatch(status)
	if len(fields) <= systemField || memory == nil {
		return u, fmt.Errorf("process %d has ended", pid)
	}
	u.user, u.system = time.Duration(number(fields[userField]))*clockTick, time.Duration(number(fields[systemField]))*clockTick
	u.peakMiB, u.rssMiB = Figure(number(memory[1]))/1024, Figure(number(memory[2]))/1024
	threads, _ := filepath.Glob(dir + "/task/*/schedstat") // the pattern is sound
	for _, thread := range threads {
		times, _ := os.ReadFile(thread) // a thread may end at any moment
		if fields := bytes.Fields(times); len(fields) > 1 {
			u.waited += time.Duration(number(fields[1]))
		}
	}
	return u, nil
}

// number reads digits that are known to be digits.
func number(digits []byte) int64 {
	n, _ := strconv.ParseInt(string(digits), 10, 64)
	return n
}

// window is what the server and this process had cost at the two ends of a measurement.
type window struct{ server, load [2]usage }

// measure holds a load for span. It fetches a CPU profile of that time if profile names a file.
func (c *child) measure(span time.Duration, profile string, atEachEnd func()) (w window, err error) {
	read := func(end int) error {
		var serverErr, loadErr error
		atEachEnd()
		w.server[end], serverErr = c.usage()
		w.load[end], loadErr = readUsage(os.Getpid())
		return errors.Join(serverErr, loadErr)
	}
	profiled := make(chan error, 1)
	go func() { profiled <- c.profile(span, profile) }()
	if err = read(0); err == nil {
		err = c.lab.hold(c.ctx, "measuring", span)
	}
	if err == nil {
		err = read(1)
	}
	return w, errors.Join(err, <-profiled)
}

func (w window) elapsed() time.Duration { return w.server[1].at.Sub(w.server[0].at) }
func (w window) seconds() Figure        { return Figure(w.elapsed().Seconds()) }
func (w window) cpu() time.Duration     { return w.server[1].cpu() - w.server[0].cpu() }

// Cost is what a window of load cost the server, and the generator beside it.
type Cost struct {
	Seconds        Figure `json:"seconds"`
	CPUPerPlayer   Figure `json:"cpu_ms_per_player_s"`
	CPUCores       Figure `json:"cpu_cores"`
	CPUSystemShare Figure `json:"cpu_system_share"`
	RSS            Figure `json:"rss_mib"`
	// RunqueueWait is summed over the server's threads. Times mean little unless it is small.
	RunqueueWait Figure `json:"server_runqueue_wait_share"`
	LoadCores    Figure `json:"load_cpu_cores"`
}

func (w window) cost(players int) Cost {
	first, last := w.server[0], w.server[1]
	return Cost{
		Seconds:        w.seconds(),
		CPUPerPlayer:   milliseconds(w.cpu()) / w.seconds() / Figure(players),
		CPUCores:       last.cores(first),
		CPUSystemShare: Figure(last.system-first.system) / Figure(w.cpu()),
		RSS:            last.rssMiB,
		RunqueueWait:   Figure(last.waited-first.waited) / Figure(w.elapsed()),
		LoadCores:      w.load[1].cores(w.load[0]),
	}
}
