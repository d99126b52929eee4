package show

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"example.com/locklab/failuresim"
	"example.com/locklab/failuresim/explore"
	"example.com/locklab/internal/course"
	"example.com/locklab/internal/show/term"
	"example.com/locklab/internal/show/timeline"
)

// An Audit says how to report on a lock.
type Audit struct {
	Name    string
	Replay  string // the command that takes a schedule
	Sources fs.FS
	JSON    bool
}

// An audited lock has its findings split by whether a stage has them too.
type audited struct {
	explore.Report
	like               course.Stage // the strongest whose scenarios it survives; Number is 0 for none
	exceptions, shared []explore.Finding
	unjudged           string // why it is like no stage, in a sentence
}

// Run audits a lock, with its progress on status. It reports whether that gave a verdict.
func (a Audit) Run(ctx context.Context, out, status term.Screen, newLock failuresim.Factory) bool {
	r := audited{Report: explore.AuditContext(ctx, nil, newLock, a.progress(status))}
	sim := failuresim.New(nil, newLock)
	like := Resembles(func(s failuresim.Scenario) failuresim.Result {
		run := sim.Run(s)
		if run.NotALock && run.Outcome == failuresim.Broken {
			r.unjudged = run.Note
		} else if r.unjudged == "" && (run.NotALock || run.Outcome == failuresim.Error) {
			r.unjudged = run.Summary
		}
		return run
	})
	if r.unjudged == "" {
		r.like = like
	}
	return a.write(out, status, r)
}

// RunQuorum is Run for a lock on several servers, which it compares with Redlock.
func (a Audit) RunQuorum(ctx context.Context, out, status term.Screen, newLock failuresim.QuorumFactory, nodes int) bool {
	return a.write(out, status, audited{Report: explore.AuditQuorumContext(ctx, nil, newLock, nodes, a.progress(status)), like: course.Redlock})
}

func (a Audit) progress(status term.Screen) func(done, all int) {
	return func(done, all int) { status.Status(fmt.Sprintf("Auditing %s: search %d of %d", a.Name, done, all)) }
}

func (a Audit) write(out, status term.Screen, r audited) bool {
	status.Status("")
	for _, f := range r.Findings {
		if r.like.Shares(f) {
			r.shared = append(r.shared, f)
		} else {
			r.exceptions = append(r.exceptions, f)
		}
	}
	if a.JSON {
		a.writeJSON(out, r)
	} else {
		a.writeText(out, r)
	}
	return r.Verdict() != explore.Incomplete
}

// Resembles returns the stage that a lock sets out to be: the last whose own idea
// it has, which shows in the scenario that breaks the stage before. The lock may
// still have flaws that this stage has not.
func Resembles(run func(failuresim.Scenario) failuresim.Result) course.Stage {
	like := course.Stages[0]
	for i, stage := range course.Stages[:len(course.Stages)-1] {
		s, _ := course.FindScenario(stage.Meets)
		r := run(s)
		// A key that never expires survives much, and has earned none of it.
		if r.OK() && (like.Number > 1 || i == 0) && (!r.NeverExpired || s.Property == failuresim.ForeignDelete && like.Number == i+1) &&
			(s.Property != failuresim.Unfair || like.Number == i+1) {
			like = course.Stages[i+1]
		}
	}
	return like
}

func (a Audit) writeText(out term.Screen, r audited) {
	peer := fmt.Sprint("stage ", r.like.Number)
	if r.like.Number == 0 {
		peer = "Redlock"
	}
	switch like := fmt.Sprintf("as strong as %s (%s)", peer, r.like.Idea); {
	case r.unjudged != "":
		out.Say(term.Red, "%s is like no stage. %s", a.Name, r.unjudged)
	case len(r.exceptions) > 0:
		out.Say(term.Bold, "%s is %s, except:", a.Name, like)
	case r.Complete:
		out.Say(term.Green, "%s is %s, with no exception.", a.Name, like)
	default:
		out.Say(term.Yellow, "%s seems %s, but the audit is incomplete.", a.Name, like)
	}
	ByProperty(out, term.Red, failuresim.Properties(), r.exceptions)

	for _, f := range r.exceptions {
		fmt.Fprintln(out)
		Finding(out, f)
		timeline.Sources(out, a.Sources, f.Result.Trace)
		fmt.Fprintf(out, "\n%s %s\n", a.Replay, f.Schedule)
	}

	if len(r.shared) > 0 {
		out.Say(term.Bold, "\nLimits that it shares with %s:", peer)
		ByProperty(out, term.Dim, failuresim.Properties(), r.shared)
		out.Say(term.Bold, "\nTo see each:")
		for _, f := range r.shared {
			fmt.Fprintf(out, "%s\n%s %s\n", out.Paint(term.Dim, "# "+string(f.Property)+": "+Cause(f)), a.Replay, f.Schedule)
		}
	}
	out.Say(term.Plain, "\nSearched %s. What was not found may still happen beyond the audit's bounds.", Count(r.Schedules, "schedule"))
	if !r.Complete {
		out.Say(term.Yellow, "? The audit is incomplete, and there may be more to find: %s.", r.Reason)
	}
	if len(r.Culprit) > 0 {
		fmt.Fprintf(out, "%s %s\n", a.Replay, r.Culprit)
	}
}

// Causes lists the causes under which the findings break a property.
func Causes(p failuresim.Property, findings []explore.Finding) string {
	var causes []string
	for _, f := range findings {
		if f.Property == p {
			causes = append(causes, Cause(f))
		}
	}
	return strings.Join(causes, "; ")
}

// ByProperty writes a line for each of the properties that the findings break, with its causes.
func ByProperty(out term.Screen, style term.Style, properties []failuresim.Property, findings []explore.Finding) {
	for _, p := range properties {
		if causes := Causes(p, findings); causes != "" {
			const indent = 19
			text := strings.ReplaceAll(term.WrapTo(causes, term.Columns-indent), "\n", "\n"+strings.Repeat(" ", indent))
			fmt.Fprintf(out, "  %s%s\n", out.Paint(style, fmt.Sprintf("✗ %-15s", p)), text)
		}
	}
}

func (a Audit) writeJSON(out term.Screen, r audited) {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(struct { // the command notices output that fails
		ReportJSON
		Like       int           `json:"asStrongAs"`
		Exceptions []FindingJSON `json:"exceptions"`
		Limits     []FindingJSON `json:"limits"`
	}{AsJSON(a.Name, r.Report), r.like.Number, FindingsJSON(r.exceptions), FindingsJSON(r.shared)})
}
