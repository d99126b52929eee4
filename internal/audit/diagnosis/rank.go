package diagnosis

import (
	"slices"

	"example.com/locklab/internal/model"
)

// rank is lower for a worse mistake. These questions decide, in this order:
//
//  1. Does it show with no fault at all?
//  2. Was its cause recognised?
//  3. Does it show while Redis keeps its data? Once Redis loses data, even a correct lock is in trouble.
//  4. How bad is its harm?
//  5. How likely are its faults, and how few?
func (g Group) rank(symptoms []Symptom) []int {
	harm, rarity, faults := never, never, never
	for _, i := range g.Symptoms {
		s := symptoms[i]
		harm = min(harm, harmOf(s.Property))
		rarity = min(rarity, rarityOf(s.Faults))
		faults = min(faults, len(s.Faults))
	}
	if g.ID == "loss-not-reported" {
		harm++ // It hides damage, and does none.
	}
	return []int{firstIf(faults == 0), firstIf(g.Recognised), firstIf(rarity < dataIsLost), harm, rarity, faults}
}

func firstIf(condition bool) int {
	if condition {
		return 0
	}
	return 1
}

// The rarities of faults, the likeliest first.
const (
	nothingFails = iota // at most, the work is slow
	somethingFails
	dataIsLost
)

func rarityOf(faults []model.Action) int {
	rarity := nothingFails
	for _, fault := range faults {
		if slices.Contains(keyLosses, fault) {
			return dataIsLost
		}
		if fault != model.Slow {
			rarity = somethingFails
		}
	}
	return rarity
}

// harmOf is lower for worse damage.
func harmOf(p model.Property) int {
	switch p {
	case model.ForeignDelete, model.Unguarded, model.Deadlock, model.LockedOut, model.Hang:
		return 0 // it spreads to clients that met no fault, or it lasts
	case model.Overlap, model.LostUpdate:
		return 1 // it damages data, and nobody notices
	case model.Unfair, model.IdleWait, model.Starved:
		return 3 // it costs only time
	}
	return 2 // such as an exit, which is noticed, and which a lock with an expiry survives
}
