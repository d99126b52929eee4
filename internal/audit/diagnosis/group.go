package diagnosis

import (
	"cmp"
	"slices"

	"example.com/locklab/internal/audit/catalogue"
	"example.com/locklab/internal/model"
)

// A Symptom is one finding: a property that broke, the faults that it took, and the run that shows it.
type Symptom struct {
	Property model.Property
	Faults   []model.Action
	Run      Run
}

// A Group is the symptoms that share one cause.
type Group struct {
	// Entry has the words for the cause. For one that was not recognised, they are made from the first symptom.
	catalogue.Entry

	// Recognised is false if the catalogue has no entry for the cause.
	Recognised bool

	// Symptoms are indexes into the symptoms that were grouped. The first shows the cause most directly.
	Symptoms []int

	// At is the event at fault in the first symptom's run, or nil.
	At *model.Event
}

// consequences lists, for a mistake, the others that it brings with it and that its fix removes too.
var consequences = map[string][]string{
	"release-after-refusal":       {"release-without-owner-check", "loss-not-reported"},
	"release-without-owner-check": {"loss-not-reported"},
	"owner-id-not-unique":         {"loss-not-reported"},
	"renewal-without-owner-check": {"renewal-recreates-key"},
	"renewal-too-late":            {"renewal-stops-after-error"},
	"no-lease-timer":              {"lease-counted-from-reply"},
	"lease-counted-from-reply":    {"work-starts-on-expired-lock"},
	"release-frees-other-holders": {"loss-not-reported"},
	"tied-vote-hangs":             {"waiter-never-retries"},
}

// GroupByCause diagnoses the symptoms, which should come shortest first. It returns the mistakes, worst first, and the
// limits, in the catalogue's order.
func GroupByCause(design Design, symptoms []Symptom) (mistakes, limits []Group) {
	var groups []Group
	for i, s := range symptoms {
		cause := Diagnose(design, s.Run, s.Property)
		entry, recognised := catalogue.Find(cause.ID)
		if !recognised {
			entry = catalogue.Unrecognised(s.Property, s.Faults)
		}
		if g := slices.IndexFunc(groups, hasID(entry.ID)); g >= 0 {
			groups[g].Symptoms = append(groups[g].Symptoms, i)
		} else {
			groups = append(groups, Group{entry, recognised, []int{i}, cause.At})
		}
	}
	if design.NotALock && len(groups) > 0 {
		return []Group{mergeAll(groups, symptoms)}, nil
	}
	for _, g := range mergeConsequences(groups) {
		if g.Limit {
			limits = append(limits, g)
		} else {
			mistakes = append(mistakes, g)
		}
	}
	slices.SortStableFunc(mistakes, func(a, b Group) int {
		return slices.Compare(a.rank(symptoms), b.rank(symptoms))
	})
	slices.SortFunc(limits, func(a, b Group) int { return cmp.Compare(placeOf(a.ID), placeOf(b.ID)) })
	return mistakes, limits
}

func hasID(id string) func(Group) bool { return func(g Group) bool { return g.ID == id } }

func placeOf(id string) int {
	return slices.IndexFunc(catalogue.All(), func(e catalogue.Entry) bool { return e.ID == id })
}

// mergeConsequences moves the symptoms of each consequence to the mistake that brings it.
func mergeConsequences(groups []Group) []Group {
	for i := 0; i < len(groups); i++ {
		bringsIt := func(g Group) bool { return slices.Contains(consequences[g.ID], groups[i].ID) }
		if root := slices.IndexFunc(groups, bringsIt); root >= 0 {
			groups[root].Symptoms = append(groups[root].Symptoms, groups[i].Symptoms...)
			groups = slices.Delete(groups, i, i+1)
			i--
		}
	}
	return groups
}

// mergeAll makes one group for code that is not a lock. Whatever else goes wrong with it follows from that.
func mergeAll(groups []Group, symptoms []Symptom) Group {
	root := max(0, slices.IndexFunc(groups, func(g Group) bool {
		return g.Recognised && !g.Limit && len(symptoms[g.Symptoms[0]].Faults) == 0
	}))
	all := groups[root]
	for _, g := range slices.Delete(groups, root, root+1) {
		all.Symptoms = append(all.Symptoms, g.Symptoms...)
	}
	return all
}
