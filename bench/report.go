package main

import (
	"fmt"
	"strings"
)

// tie is how close two figures must be to count as the same.
const tie = 0.05

var (
	aloneColumns     = []measure{latency, overFloor, commands, redisCPU}
	contendedColumns = []measure{throughput, medianWait, p99Wait, fairness, commands, redisCPU}
)

// peerWins lists each measure on which some peer beats prodlock or ties with it.
func peerWins(t table, columns []measure) (lines [][]string) {
	for _, m := range columns {
		ours, peer := t.subject(), t.bestPeer(m)
		better, worse := ours.get(m), peer.get(m)
		if m.higherIsBetter {
			better, worse = worse, better
		}
		outcome := "tie"
		switch {
		case m == overFloor || worse > better*(1+tie):
			continue
		case better > worse*(1+tie):
			outcome = "**peer wins**"
		}
		lines = append(lines, []string{fmt.Sprint(t.workers), m.title, outcome, peer.String(), peer.show(m), ours.show(m)})
	}
	return lines
}

// sections are the generated parts of docs/reference/performance.md.
func (r results) sections() map[string]string {
	wins := [][]string{{"Workers", "Measure", "Outcome", "Best peer", "Its figure", subjectName}}
	wins = append(wins, peerWins(r.alone, aloneColumns)...)
	wins = append(wins, peerWins(r.spread, []measure{throughput})...)
	for _, t := range []table{r.many, r.crowd} {
		wins = append(wins, peerWins(t, contendedColumns)...)
	}
	return map[string]string{
		"slow":   slowFigures(r.slow),
		"wins":   markdown(wins),
		"alone":  figures(r.alone.rows, aloneColumns),
		"spread": figures(r.spread.rows, []measure{throughput, overBSM}),
		"held":   figures(r.held.rows, []measure{roundTrips}),
		"many":   figures(r.many.shortList(), contendedColumns),
		"crowd":  figures(r.crowd.rows, contendedColumns),
	}
}

// slowFigures has a row for each lock, and columns for each size of crowd.
func slowFigures(tables []table) string {
	lines := [][]string{{"Lock"}}
	for _, r := range tables[0].rows {
		lines = append(lines, []string{r.String()})
	}
	for _, t := range tables {
		for _, m := range []measure{throughput, failures} {
			lines[0] = append(lines[0], fmt.Sprint(m.title, ", ", t.workers, " workers"))
			for i, r := range t.rows {
				lines[i+1] = append(lines[i+1], r.show(m))
			}
		}
	}
	return markdown(lines)
}

func figures(rows []row, columns []measure) string {
	lines := [][]string{{"Lock"}}
	for _, m := range columns {
		lines[0] = append(lines[0], m.title)
	}
	for _, r := range rows {
		line := []string{r.String()}
		for _, m := range columns {
			line = append(line, r.show(m))
		}
		lines = append(lines, line)
	}
	return markdown(lines)
}

// markdown lays out a table whose first line is the heading.
func markdown(lines [][]string) string {
	var b strings.Builder
	for i, cells := range lines {
		fmt.Fprintf(&b, "| %s |\n", strings.Join(cells, " | "))
		if i == 0 {
			fmt.Fprintf(&b, "|%s\n", strings.Repeat("---|", len(cells)))
		}
	}
	return b.String()
}

// fill replaces what stands between each section's two markers in doc.
func fill(doc string, sections map[string]string) (string, error) {
	for name, text := range sections {
		begin, end := "<!-- begin "+name+" -->\n", "<!-- end "+name+" -->"
		before, rest, _ := strings.Cut(strings.ReplaceAll(doc, "\r\n", "\n"), begin)
		_, after, ok := strings.Cut(rest, end)
		if !ok {
			return "", fmt.Errorf("the markers of section %q are missing", name)
		}
		doc = before + begin + text + end + after
	}
	return doc, nil
}
