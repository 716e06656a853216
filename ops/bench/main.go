// Bench measures the real larpledger binary over loopback HTTP, with syncing on,
// and runs its baselines in the same run. docs/performance.md has the method.
//
//	go run ./ops/bench
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// A bench is one run. Any failure panics, so that the servers are stopped on the way out.
type bench struct {
	ctx    context.Context
	dir    string
	binary string
	length time.Duration // of each load
	events int           // in the large ledger
}

var parts = []struct {
	name string
	run  func(*bench)
}{
	{"contests", (*bench).contests},
	{"stick", (*bench).stick},
	{"play", (*bench).playPage},
	{"chromium", (*bench).roundTrips},
	{"wifi", (*bench).badWifi},
	{"festival", (*bench).festival},
	{"finale", (*bench).finale},
	{"reports", (*bench).reports},
	{"printing", (*bench).printing},
	{"idle", (*bench).idle},
	{"ledger", (*bench).largeLedger},
}

func main() {
	b := new(bench)
	flag.StringVar(&b.binary, "binary", "", "the larpledger to measure; built from this module if left out")
	flag.DurationVar(&b.length, "length", 5*time.Second, "how long each load runs")
	flag.IntVar(&b.events, "events", 1_000_000, "the size of the large ledger")
	var names []string
	for _, part := range parts {
		names = append(names, part.name)
	}
	only := flag.String("only", "", "some of "+strings.Join(names, ","))
	rehearse := flag.String("rehearse", "", "only play one fight, on the server at this address; a test passes it")
	bare := flag.String("bare", "", "be the baseline server, on this folder; the benchmark passes it to itself")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if *bare != "" {
		serveBare(ctx, *bare)
		return
	}
	var cancel context.CancelFunc
	b.ctx, cancel = context.WithTimeout(ctx, 30*time.Minute)
	defer cancel()
	if *rehearse != "" {
		b.rehearse(*rehearse)
		return
	}
	debug.SetGCPercent(400) // the load shares the cores with what it measures
	b.dir = must(os.MkdirTemp("", "larpledger-bench-"))
	defer os.RemoveAll(b.dir)
	if b.binary == "" {
		b.binary = filepath.Join(b.dir, "larpledger")
		run(exec.CommandContext(b.ctx, "go", "build", "-o", b.binary, "larpledger/cmd/larpledger"))
	}
	fmt.Printf("%s on %s/%s with %d cores\n\n| Work | Measured | Target | Met |\n|---|---|---|---|\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, part := range parts {
		if *only == "" || slices.Contains(strings.Split(*only, ","), part.name) {
			part.run(b)
		}
	}
}

// report prints a figure that has a target.
func report(work, target string, met bool, format string, args ...any) {
	fmt.Printf("| %s | %s | %s | %s |\n", work, fmt.Sprintf(format, args...), target, map[bool]string{true: "yes", false: "**no**"}[met])
}

// share reports a rate as a percentage of a baseline's.
func share(work string, ours, baseline result, what string, target int) {
	percent := 100 * ours.rate / baseline.rate
	report(work, fmt.Sprintf("%d%%", target), percent >= float64(target), "%.0f a second: %.0f%% of %s %.0f", ours.rate, percent, what, baseline.rate)
}

// note prints a figure that has none.
func note(work, format string, args ...any) {
	fmt.Printf("| %s | %s | | |\n", work, fmt.Sprintf(format, args...))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// run returns what a program prints.
func run(cmd *exec.Cmd) string {
	out, err := cmd.CombinedOutput()
	if err != nil {
		panic(fmt.Errorf("%s: %w\n%s", cmd, err, out))
	}
	return string(out)
}

func timed(work func()) time.Duration {
	started := time.Now()
	work()
	return time.Since(started)
}

func medianOf(count int, measure func() time.Duration) time.Duration {
	times := make([]time.Duration, count)
	for i := range times {
		times[i] = measure()
	}
	return percentile(times, 50)
}

func medianTime(count int, work func(i int)) time.Duration {
	i := -1
	return medianOf(count, func() time.Duration {
		i++
		return timed(func() { work(i) })
	})
}

// percentile sorts times.
func percentile(times []time.Duration, p int) time.Duration {
	slices.Sort(times)
	return times[min(len(times)*p/100, len(times)-1)]
}

func ms(d time.Duration) string {
	if d >= 100*time.Millisecond {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
}
