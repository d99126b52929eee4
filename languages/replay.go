package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/locklab/internal/audit"
	"example.com/locklab/internal/model"
	"example.com/locklab/internal/real"
)

// replay is a quick form of write, for when only the diagnosis has changed. A variant's recorded findings are played
// and diagnosed again, with no search for others. A workaround is audited with only what its defects have needed.
func (c catalog) replay(ctx context.Context, chosen []*variant) error {
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(v *variant) bool { return v.stage != 0 || v.Unaudited })
	if err := install(chosen...); err != nil {
		return err
	}
	return errors.Join(sideBySide(atOnce, chosen, func(v *variant) error {
		return v.with(ctx, false, func(lock *real.Engine) (summary string, err error) {
			var r record
			if v.Workaround {
				r, err = c.auditWorkaround(ctx, v, lock)
			} else {
				r, err = v.rediagnose(ctx, lock)
			}
			if err := cmp.Or(err, ctx.Err()); err != nil { // An interrupt must not leave half a record.
				return "", err
			}
			v.Seen = r
			return fmt.Sprintf("mistakes %v, no verdict %v", r.IDs(), r.Doubts), v.writeRecord()
		})
	}), c.pages(true))
}

// rediagnose lists a recorded finding that does not come back among the record's doubts.
func (v *variant) rediagnose(ctx context.Context, lock *real.Engine) (record, error) {
	var earlier []audit.Finding
	for _, m := range v.Seen.Mistakes {
		for _, f := range m.Findings {
			finding, err := f.parse()
			if err != nil {
				return record{}, err
			}
			earlier = append(earlier, finding)
		}
	}
	if len(earlier) == 0 {
		return v.Seen, nil
	}
	report := audit.Rediagnose(ctx, audit.Real(lock), earlier)
	r := v.recordOf(report)
	r.Marks, r.Runs, r.Doubts = v.Seen.Marks, v.Seen.Runs, slices.Concat(v.Seen.Doubts, r.Doubts)
	return r, v.playChosenRuns(lock, r)
}

// parse returns what a record keeps of a finding.
func (f finding) parse() (audit.Finding, error) {
	property, _, _ := strings.Cut(f.Name, ",")
	moves, err := model.ParseSchedule(f.Schedule)
	return audit.Finding{Property: model.Property(property), Faults: model.FaultsOf(moves), Schedule: moves}, err
}

func (c catalog) auditWorkaround(ctx context.Context, v *variant, lock *real.Engine) (record, error) {
	var avoided []*defect
	for _, d := range v.Library.Defects {
		if d.Workaround.Variant == v.Name {
			avoided = append(avoided, d)
		}
	}
	scope, err := c.scopeOf(avoided...)
	if err != nil {
		return record{}, err
	}
	r := v.recordOf(audit.Run(ctx, audit.Real(lock), audit.Options{Scope: scope}))
	r.Scope = namesIn(scope)
	return r, nil
}

// namesIn lists the faults and set-ups of a scope, as a record has them.
func namesIn(scope audit.Scope) []string {
	var names []string
	for _, fault := range scope.Faults {
		names = append(names, string(fault))
	}
	for _, setup := range scope.Setups {
		names = append(names, string(setup))
	}
	return names
}

// scopeOf returns the faults and set-ups that the defects need.
func (c catalog) scopeOf(defects ...*defect) (audit.Scope, error) {
	var moves []model.Move
	for _, d := range defects {
		v, err := c.find(d.Audit.Variant)
		if err != nil {
			return audit.Scope{}, err
		}
		schedule := d.Audit.Schedule
		if _, shown, _ := v.Seen.evidence(d); shown != nil {
			schedule = shown.Schedule
		}
		more, err := model.ParseSchedule(schedule)
		if err != nil {
			return audit.Scope{}, fmt.Errorf("%s: %w", d.ID, err)
		}
		moves = append(moves, more...)
	}
	faults := slices.Compact(slices.Sorted(slices.Values(model.FaultsOf(moves))))
	return audit.Scope{ // An empty list allows none, and a nil one all.
		Faults: append([]model.Action{}, faults...),
		Setups: append([]model.Setup{}, model.SetupsOf(moves)...),
	}, nil
}
