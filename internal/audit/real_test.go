package audit_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/audit"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/lang"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/real"
	"example.com/locklab/internal/real/adapter"
	"example.com/locklab/internal/testkit/long"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

// With "lock NAME" or "shared KIND FLAW" as its arguments, the test binary is an adapter.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "shared" {
		logging.Disable()
		fmt.Println(audit.ServeShared(os.Args[2], os.Args[3]))
		return
	}
	if len(os.Args) != 3 || os.Args[1] != "lock" {
		m.Run()
		return
	}
	logging.Disable()
	fmt.Println(adapter.Serve(os.Stdin, os.Stdout, func(nodes []redis.UniversalClient, ttl time.Duration) locklab.Locker {
		if stage, err := course.FindStage(os.Args[2]); err == nil {
			return stage.New(nodes[0], ttl)
		}
		return &flawed{nodes: nodes, ttl: ttl, tryDo: flaws[os.Args[2]]}
	}))
}

func open(t *testing.T, name string, nodes int, ttl time.Duration) *real.Engine {
	long.InRealTime(t)
	config := real.Config{Command: []string{os.Args[0], "lock", name}, Nodes: nodes, TTL: ttl, Startup: time.Minute}
	engine, err := real.Open(t.Context(), config)
	require.NoError(t, err)
	return engine
}

// auditProcesses audits the named lock on real processes.
func auditProcesses(t *testing.T, name string, nodes int, ttl time.Duration, scope audit.Scope) audit.Report {
	engine := open(t, name, nodes, ttl)
	report := audit.Run(t.Context(), audit.Real(engine), audit.Options{Scope: scope})
	require.NoError(t, engine.Close())
	return report
}

func causes(findings []audit.Finding) []string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, string(f.Property)+" by "+f.Cause())
	}
	return lines
}

// sideBySide runs subtests that mostly sleep, whatever -parallel says.
func sideBySide(t *testing.T, limit int, names []string, test func(t *testing.T, name string)) {
	var tests errgroup.Group
	tests.SetLimit(limit)
	for _, name := range names {
		tests.Go(func() error {
			t.Run(name, func(t *testing.T) { test(t, name) })
			return nil
		})
	}
	require.NoError(t, tests.Wait())
}

// onlySimulated lists each finding of a stage that real processes cannot have, because they lack its fault.
var onlySimulated = map[string][]string{
	"stage1_setnx":      {"late-release by cancel", "deadlock by cancel"},
	"stage2_expire":     {"late-release by cancel", "deadlock by cancel"},
	"stage3_setnx_ex":   {"late-release by cancel"},
	"stage4_uuid_check": {"late-release by cancel"},
}

func TestTheReportListsEveryFaultThatRealProcessesLack(t *testing.T) {
	t.Parallel()
	report := auditProcesses(t, "plain SET", 1, 500*time.Millisecond, audit.Scope{Setups: []model.Setup{}})
	var lacking []model.Action
	for _, omission := range report.Coverage.NotPlayed {
		lacking = append(lacking, omission.Action)
	}
	assert.Equal(t, []model.Action{model.Cancel, model.Skew}, lacking)

	for _, stage := range course.Stages {
		unreachable := slices.DeleteFunc(stage.Limits(), func(f audit.Finding) bool {
			return !slices.ContainsFunc(f.Faults, func(fault model.Action) bool { return slices.Contains(lacking, fault) })
		})
		assert.ElementsMatch(t, onlySimulated[stage.Name], causes(unreachable), stage.Name)
	}
}

// assertFindings leaves unfairness aside in a lock that does not queue. The simulator does not let such a lock wait.
func assertFindings(t *testing.T, want []string, stage course.Stage, report audit.Report) {
	got := slices.DeleteFunc(report.Findings, func(f audit.Finding) bool {
		return f.Property == model.Unfair && stage.Number < len(course.Stages)
	})
	if assert.ElementsMatch(t, want, causes(got)) {
		return
	}
	for i, cause := range causes(got) {
		if !slices.Contains(want, cause) {
			t.Log(got[i].Schedule, "\n", got[i].Result.Timeline())
		}
	}
	t.Log(report.Gaps)
}

func TestARestrictedAuditFindsTheSameOnBothEngines(t *testing.T) {
	stage := course.Stages[3]
	scope := audit.Scope{Faults: []model.Action{model.Stall, model.Evict}, Setups: []model.Setup{}}
	simulated := audit.Run(t.Context(), audit.Simulated(stage.Sim()), audit.Options{Scope: scope})
	require.NotEmpty(t, simulated.Findings)

	t.Parallel()
	observed := auditProcesses(t, stage.Name, 1, 500*time.Millisecond, scope)
	assertFindings(t, causes(simulated.Findings), stage, observed)
	assert.Equal(t, simulated.Coverage.Stories, observed.Coverage.Stories)
	assert.Equal(t, simulated.Coverage.Faults, observed.Coverage.Faults)
}

func TestEachStageHasTheFindingsOfTheGoAudit(t *testing.T) {
	long.Only(t, "it audits every stage on real processes")
	var names []string
	for _, stage := range course.Stages {
		names = append(names, stage.Name)
	}
	sideBySide(t, 2, names, func(t *testing.T, name string) {
		stage, err := course.FindStage(name)
		require.NoError(t, err)
		want := slices.DeleteFunc(causes(stage.Limits()), func(cause string) bool {
			return slices.Contains(onlySimulated[name], cause)
		})
		report := auditProcesses(t, name, 1, time.Second, audit.Scope{})
		assertFindings(t, want, stage, report)
		assert.Equal(t, stage.Number, report.Stage)
	})
}

// A flawCase is the finding that shows a flaw, and what the audit needs to find it.
type flawCase struct {
	want   string
	nodes  int
	faults []model.Action
	setups []model.Setup
	isLong bool
	ttl    time.Duration
}

var flawCases = map[string]flawCase{
	"plain SET":                   {want: "overlap by no fault"},
	"fails, and leaves its key":   {want: "late-release by no fault"},
	"leaves a minority's keys":    {want: "late-release by no fault", nodes: 3},
	"ids from a counter":          {want: "foreign-delete by evict", faults: []model.Action{model.Evict}},
	"silent about a loss":         {want: "never-told by evict", faults: []model.Action{model.Evict}},
	"exits on an error":           {want: "exit by error-reply", faults: []model.Action{model.ErrorReply}},
	"token from a second command": {want: "locked-out by stall", faults: []model.Action{model.Stall}, isLong: true},
	"hangs after an error":        {want: "hang by error-reply", faults: []model.Action{model.ErrorReply}, isLong: true},
	"reentrant for any key":       {want: "overlap by no fault (second-key)", setups: []model.Setup{model.SecondKey}},
	"inner call releases":         {want: "overlap by no fault (nested-call)", setups: []model.Setup{model.NestedCall}},
	"ignores what WAIT says": {
		want: "overlap by replica-down + failover", faults: []model.Action{model.ReplicaDown, model.Failover},
	},
	"renews anyone's key": {
		want: "foreign-renew by slow + evict", faults: []model.Action{model.Slow, model.Evict}, isLong: true,
	},
	"renews only once in its life": {
		want: "overlap by slow (second-call)", faults: []model.Action{model.Slow},
		setups: []model.Setup{model.SecondCall}, isLong: true,
	},
	"adds a TTL at each renewal": {
		want: "wrong-ttl by slow + crash", faults: []model.Action{model.Slow, model.Crash}, isLong: true,
		ttl: real.DefaultTTL, // The judge allows a second for rounding, which would hide what a short TTL adds.
	},
}

func TestEachFlawIsFoundOnRealProcesses(t *testing.T) {
	t.Parallel()
	sideBySide(t, 6, slices.Sorted(maps.Keys(flawCases)), func(t *testing.T, name string) {
		c := flawCases[name]
		if c.isLong {
			long.Only(t, "its runs last several TTLs")
		}
		scope := audit.Scope{Faults: append([]model.Action{}, c.faults...), Setups: append([]model.Setup{}, c.setups...)}
		report := auditProcesses(t, name, c.nodes, cmp.Or(c.ttl, 500*time.Millisecond), scope)
		assert.Contains(t, causes(report.Findings), c.want, report.Gaps)
	})
}

func TestASoundLockIsNotAccusedOverASecondKey(t *testing.T) {
	t.Parallel()
	scope := audit.Scope{Faults: []model.Action{}, Setups: []model.Setup{model.SecondKey, model.NestedCall}}
	report := auditProcesses(t, "8", 1, 500*time.Millisecond, scope)
	assert.Empty(t, causes(report.Findings))
	assert.Subset(t, report.Coverage.Stories, []string{"inside-another-key", "nests-another-key", "nests-its-own-key"})
}

func TestAnInterruptedAuditKeepsItsFindingsAndIsIncomplete(t *testing.T) {
	long.InRealTime(t)
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config := real.Config{Command: []string{os.Args[0], "lock", "5"}, TTL: 500 * time.Millisecond, Startup: time.Minute}
	engine, err := real.Open(ctx, config)
	require.NoError(t, err)

	report := audit.Run(ctx, audit.Real(engine), audit.Options{
		Scope: audit.Scope{Faults: []model.Action{model.Evict}, Setups: []model.Setup{}},
		Keep: func(audit.Finding) bool {
			interrupt()
			return true
		},
	})
	assert.ErrorIs(t, engine.Close(), context.Canceled)
	assert.Contains(t, causes(report.Findings), "overlap by evict")
	assert.False(t, report.Complete())
	assert.Contains(t, report.Notes, lang.Later("The audit was interrupted, so some findings were seen only once."))
}
