// Command bench measures prodlock, stage 8 and Redlock against other Go lock libraries,
// on servers that it starts, and rewrites docs/reference/performance.md and its chart.
//
//	go -C bench run .
//	go -C bench run . -redlock    # only that section
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"example.com/locklab/internal/testkit/redistest"
	"github.com/redis/go-redis/v9/logging"
)

func main() {
	docs := flag.String("docs", "../docs/reference", "the `folder` that holds performance.md")
	onlyRedlock := flag.Bool("redlock", false, "measure only Redlock, which takes about two minutes")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	logging.Disable()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var err error
	if !*onlyRedlock {
		err = launchAndRun(ctx, *docs)
	}
	if err == nil {
		fmt.Println("Measuring Redlock, for about two minutes.")
		err = runQuorum(ctx, fullQuorumPlan, *docs)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func launchAndRun(ctx context.Context, docs string) error {
	redis, err := redistest.Launch()
	if err != nil {
		return err
	}
	defer redis.Stop()
	fmt.Println("Measuring, for about seven minutes. Leave the machine idle.")
	return run(ctx, fullPlan, redis.Addr, docs, os.Stdout)
}

// run carries out p, and writes the results into the folder docs.
func run(ctx context.Context, p plan, addr, docs string, out io.Writer) error {
	page, picture := filepath.Join(docs, "performance.md"), filepath.Join(docs, "performance.svg")
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	s := newServer(addr)
	defer s.admin.Close()
	r, err := p.run(ctx, s, out)
	if err != nil {
		return err
	}

	sections := r.sections()
	sections["setup"] = p.describe(s.admin.InfoMap(ctx, "server").Item("Server", "redis_version"))
	doc, err := fill(string(old), sections)
	if err != nil {
		return fmt.Errorf("%s: %w", page, err)
	}
	fmt.Fprintln(out, "Writing", page, "and its chart.")
	return errors.Join(os.WriteFile(page, []byte(doc), 0o644), os.WriteFile(picture, []byte(chart(r.many)), 0o644))
}

// runQuorum carries out p, and writes its section into the folder docs.
func runQuorum(ctx context.Context, p quorumPlan, docs string) error {
	page := filepath.Join(docs, "performance.md")
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	table, err := p.run(ctx)
	if err != nil {
		return err
	}
	doc, err := fill(string(old), map[string]string{"redlock": table})
	if err != nil {
		return fmt.Errorf("%s: %w", page, err)
	}
	return os.WriteFile(page, []byte(doc), 0o644)
}

// describe says on what, and for how long, the figures were measured.
func (p plan) describe(redisVersion string) string {
	machine := fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	cpuinfo, _ := os.ReadFile("/proc/cpuinfo") // Linux only
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(cpuinfo); model != nil {
		machine += ", " + string(model[1])
	}
	libraries := regexp.MustCompile(`go-redis|go-redsync/redsync|bsm/redislock|rueidis`)
	versions := []string{runtime.Version(), "Redis " + redisVersion}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range build.Deps {
			if name := libraries.FindString(dep.Path); name != "" {
				versions = append(versions, name+" "+dep.Version)
			}
		}
	}
	var delays []string
	for _, d := range retryDelays {
		delays = append(delays, fmt.Sprint(millis(d)))
	}
	runs := func(l load, rounds int) []string {
		return []string{fmt.Sprint(l.workers, " workers"), fmt.Sprintf("%d × %v, after %v of warm-up", rounds, l.window, l.warmUp)}
	}
	return markdown([][]string{
		{"Setup", "This run"},
		{"Machine", machine},
		{"Versions", strings.Join(versions, ", ")},
		{"TTL", ttl.String()},
		{"Retry delays tried", strings.Join(delays, ", ") + " ms"},
		{"One worker", fmt.Sprintf("%d × %d acquisitions", p.batches, p.batchSize)},
		runs(p.spread, p.rounds), runs(p.many, p.rounds), runs(p.crowd, 1),
		{"Slow link", fmt.Sprintf("round trip %v, TTL %v, 1 × %v", slowRoundTrip, slowTTL, p.slow[0].window)},
	})
}
