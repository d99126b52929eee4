package show

import (
	"example.com/locklab/failuresim/explore"
)

// ReportJSON is a search's report as --json prints it.
type ReportJSON struct {
	Stage   string          `json:"stage"`
	Verdict explore.Verdict `json:"verdict"`
	explore.Report
	Findings []FindingJSON `json:"findings"`
}

// FindingJSON is a finding with its words.
type FindingJSON struct {
	explore.Finding
	Summary  string `json:"summary"`
	Timeline string `json:"timeline"`
}

// AsJSON returns the report on the named lock.
func AsJSON(lock string, r explore.Report) ReportJSON {
	return ReportJSON{lock, r.Verdict(), r, FindingsJSON(r.Findings)}
}

// FindingsJSON adds their words to findings.
func FindingsJSON(findings []explore.Finding) []FindingJSON {
	all := []FindingJSON{}
	for _, f := range findings {
		all = append(all, FindingJSON{f, f.Result.Summary, f.Result.Timeline()})
	}
	return all
}
