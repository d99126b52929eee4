package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/locklab/internal/testkit/redistest"
)

// A part is one piece of the benchmark. It adds its sections to the report.
type part struct {
	name    string
	measure func(plan, context.Context, *server, *report) error

	// mostlyIdle lets the part run beside the next one.
	mostlyIdle bool
}

var parts = []part{
	{name: "alone", measure: plan.measureAlone},
	{name: "spread", measure: plan.measureSpread},
	{name: "held", measure: plan.measureHeld},
	{name: "tls", measure: plan.measureTLS},
	{name: "cluster", measure: plan.measureCluster},
	{name: "occasional", measure: plan.measureOccasional, mostlyIdle: true},
	{name: "many", measure: plan.measureMany},
	{name: "crowd", measure: plan.measureCrowd},
	{name: "shared", measure: plan.measureShared},
	{name: "slow", measure: plan.measureSlow},
}

func partNames() (names []string) {
	for _, p := range parts {
		names = append(names, p.name)
	}
	return names
}

// chooseParts returns the parts that a list with commas names, and whether it knows them all.
func chooseParts(list string) (chosen []part, known bool) {
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		i := slices.Index(partNames(), name)
		if i < 0 {
			return nil, false
		}
		chosen = append(chosen, parts[i])
	}
	return chosen, true
}

// uncontended leaves out the retry delays, which make no difference without a rival.
func uncontended() []contender {
	return slices.DeleteFunc(contenders(), func(c contender) bool { return c.tuned && c.name != "rueidislock" })
}

// subjectAndPeers is uncontended without stage 8.
func subjectAndPeers() []contender {
	return slices.DeleteFunc(uncontended(), func(c contender) bool { return !c.peer && c.name != subjectName })
}

func workers(n int) string { return fmt.Sprint(n, " workers") }

func (p plan) measureAlone(ctx context.Context, s *server, r *report) error {
	t, err := p.runAlone(ctx, s, slices.Concat([]contender{floor}, uncontended(), []contender{observed}))
	if err != nil {
		return err
	}
	t.addRatio(overFloor, latency, t.rows[0])
	r.add("alone", figures(t.rows, aloneColumns), peerWins("1 worker", t, aloneColumns...)...)
	return nil
}

func (p plan) measureSpread(ctx context.Context, s *server, r *report) error {
	t, err := p.runSpread(ctx, s, append(uncontended(), observed))
	if err != nil {
		return err
	}
	r.add("spread", figures(t.rows, []measure{throughput, overBest, redisCPU}), peerWins("A key each", t, throughput)...)
	return nil
}

func (p plan) measureHeld(ctx context.Context, s *server, r *report) error {
	subject := contenders()[:1]
	t, err := interleave(subject, p.held, 1, func(int) (sample, error) { return renewals(ctx, s, subject[0], p.held) })
	if err != nil {
		return err
	}
	r.add("held", figures(t.rows, []measure{roundTrips}))
	return nil
}

func (p plan) measureTLS(ctx context.Context, _ *server, r *report) error {
	redis, err := redistest.Program("").LaunchTLS()
	if err != nil {
		return err
	}
	defer redis.Stop()
	s := newServer(redis.Server)
	s.addr, s.tls = redis.TLSAddr, redis.Config
	return p.measureBothLoads(ctx, s, r, "TLS")
}

func (p plan) measureCluster(ctx context.Context, _ *server, r *report) error {
	cluster, err := redistest.Program("").LaunchCluster()
	if err != nil {
		return err
	}
	defer cluster.Stop()
	s := newServer(cluster.Nodes[0])
	s.cluster = true
	return p.measureBothLoads(ctx, s, r, "Cluster")
}

// measureBothLoads measures one worker, and many with a key each, into the section of that name.
func (p plan) measureBothLoads(ctx context.Context, s *server, r *report, name string) error {
	one, err := p.runAlone(ctx, s, subjectAndPeers())
	if err != nil {
		return err
	}
	many, err := p.runSpread(ctx, s, subjectAndPeers())
	if err != nil {
		return err
	}
	text := sideBySide([]columnGroup{
		{"1 worker", one, []measure{latency}},
		{"a key each", many, []measure{throughput, overBest}},
	})
	wins := append(peerWins(name+", 1 worker", one, latency), peerWins(name+", a key each", many, throughput)...)
	r.add(strings.ToLower(name), text, wins...)
	return nil
}

// measureOccasional has a server of its own, since the part beside it flushes the shared one.
func (p plan) measureOccasional(ctx context.Context, _ *server, r *report) error {
	redis, err := redistest.Launch()
	if err != nil {
		return err
	}
	defer redis.Stop()
	tables, err := occasional(ctx, newServer(redis), subjectAndPeers(), p.pauses)
	if err != nil {
		return err
	}
	var groups []columnGroup
	var wins [][]string
	for i, t := range tables {
		label := fmt.Sprintf("after %g s", p.pauses[i].Seconds())
		groups = append(groups, columnGroup{label, t, []measure{roundTrips, callTime}})
		wins = append(wins, peerWins("A call "+label, t, roundTrips)...)
	}
	r.add("occasional", sideBySide(groups), wins...)
	return nil
}

func (p plan) measureMany(ctx context.Context, s *server, r *report) error {
	many, err := runContended(ctx, s, contenders(), p.many, p.tuningRounds)
	if err != nil {
		return err
	}
	r.chart = chart(many)
	r.add("many", figures(many.shortList(), contendedColumns),
		peerWins(workers(many.workers), many, contendedColumns...)...)
	return nil
}

// crowdRetry is the one tuning that is tried in a crowd, which a shorter delay would let flood Redis.
const crowdRetry = 20 * time.Millisecond

func (p plan) measureCrowd(ctx context.Context, s *server, r *report) error {
	finalists := slices.DeleteFunc(contenders(), func(c contender) bool {
		return c.name != subjectName && (!c.peer || c.tuned && c.setting != retrySetting(crowdRetry))
	})
	crowd, err := runContended(ctx, s, finalists, p.crowd, 1)
	if err != nil {
		return err
	}
	r.add("crowd", figures(crowd.rows, contendedColumns),
		peerWins(workers(crowd.workers), crowd, contendedColumns...)...)
	return nil
}

func (p plan) measureSlow(ctx context.Context, s *server, r *report) error {
	s, closeLink, err := s.behindSlowLink()
	if err != nil {
		return err
	}
	defer closeLink()
	defaults := slices.DeleteFunc(contenders(), func(c contender) bool { return c.tuned })
	var groups []columnGroup
	for _, l := range p.slow {
		t, err := runContended(ctx, s, defaults, l, 1)
		if err != nil {
			return err
		}
		groups = append(groups, columnGroup{workers(l.workers), t, []measure{throughput, failures}})
	}
	r.add("slow", sideBySide(groups))
	return nil
}
