package bench

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// get fetches a page from the server's metrics address, which may take span to make.
func (c *child) get(path string, span time.Duration) ([]byte, error) {
	request, err := http.NewRequestWithContext(c.ctx, http.MethodGet, "http://"+c.metrics+path, nil)
	if err != nil {
		return nil, err
	}
	// No proxy, and no connection kept to count among the server's goroutines.
	direct := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: span + patience}
	response, err := direct.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s with %s", path, response.Status)
	}
	return io.ReadAll(response.Body)
}

// profile writes a CPU profile of the next span to file, unless file is empty.
func (c *child) profile(span time.Duration, file string) error {
	if file == "" {
		return nil
	}
	profile, err := c.get(fmt.Sprintf("/debug/pprof/profile?seconds=%.0f", span.Seconds()), span)
	if err != nil {
		return err
	}
	return os.WriteFile(file, profile, 0o600)
}

var liveHeapLine = regexp.MustCompile(`(?m)^# HeapAlloc = (\d+)$`)

// footprint returns the server's goroutines, and its live heap after collecting
// garbage. That comes from the heap profile, which reads it before making
// megabytes of garbage itself; the metrics would count those.
func (c *child) footprint() (goroutines int, heapMiB Figure, err error) {
	const goroutinesNow = "go_goroutines"
	var profile []byte
	for range 2 { // what a sync.Pool holds survives one collection
		if profile, err = c.get("/debug/pprof/heap?gc=1&debug=1", 0); err != nil {
			return 0, 0, err
		}
	}
	live := liveHeapLine.FindSubmatch(profile)
	if live == nil {
		return 0, 0, errors.New("the server's heap profile lacks HeapAlloc")
	}
	m, err := c.scrape(goroutinesNow)
	return int(m.value(goroutinesNow)), Figure(number(live[1])) / mebibyte, err
}

// keepProfiles writes the named profiles to a new folder that outlasts the load.
func (c *child) keepProfiles(names ...string) (dir string, err error) {
	if dir, err = os.MkdirTemp("", "cango-profiles"); err != nil {
		return "", err
	}
	for _, name := range names {
		profile, err := c.get("/debug/pprof/"+name, 0)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name+".pprof"), profile, 0o600)
		}
		if err != nil {
			return dir, err
		}
	}
	return dir, nil
}

// scrape is one reading of the server's metrics: by name, and then by a
// bucket's upper bound, or 0. Series that differ in other labels are summed.
type scrape map[string]map[float64]float64

var (
	seriesLine = regexp.MustCompile(`(?m)^(\w+)(\{.*\})? (\S+)$`)
	boundLabel = regexp.MustCompile(`[{,]le="([^"]+)"`)
)

// scrape reads the server's metrics, which must include the given ones.
func (c *child) scrape(needed ...string) (scrape, error) {
	page, err := c.get("/metrics", 0)
	if err != nil {
		return nil, err
	}
	s := parseScrape(string(page))
	if missing := slices.DeleteFunc(needed, func(name string) bool { return s[name] != nil }); len(missing) > 0 {
		return nil, fmt.Errorf("the server's metrics lack %s", strings.Join(missing, " and "))
	}
	return s, nil
}

func parseScrape(page string) scrape {
	s := scrape{}
	for _, line := range seriesLine.FindAllStringSubmatch(page, -1) {
		name, bound := line[1], 0.0
		value, err := strconv.ParseFloat(line[3], 64)
		if label := boundLabel.FindStringSubmatch(line[2]); label != nil && err == nil {
			bound, err = strconv.ParseFloat(label[1], 64)
		}
		if err != nil {
			continue
		}
		if s[name] == nil {
			s[name] = map[float64]float64{}
		}
		s[name][bound] += value
	}
	return s
}

func (s scrape) value(name string) float64 { return s[name][0] }

// bound returns, in milliseconds, the upper bound of the first bucket that holds
// the given share of what a histogram of seconds took in since an earlier reading.
func (s scrape) bound(since scrape, histogram string, share float64) Figure {
	now, then := s[histogram+"_bucket"], since[histogram+"_bucket"]
	total := now[math.Inf(1)] - then[math.Inf(1)]
	for _, bound := range slices.Sorted(maps.Keys(now)) {
		if total > 0 && now[bound]-then[bound] >= share*total {
			return Figure(bound * 1000)
		}
	}
	return Figure(math.NaN())
}
