package main

import (
	"fmt"
	"slices"

	"example.com/locklab/internal/audit/catalogue"
)

// A bug is a defect, with what the audit has seen of it.
type bug struct {
	*defect
	Variant *variant

	// These two are empty if the audit misses it.
	Finding   *finding
	Diagnosis catalogue.Entry // what the audit puts the finding down to

	Avoiding *variant // the one that tries out its workaround, or nil
}

// IsRight reports whether the audit's diagnosis agrees with our reading of the source.
func (b bug) IsRight() bool { return b.Diagnosis.ID == b.Mistake }

// isFirst reports whether the report has the right diagnosis ahead of all but the library's other defects.
func (b bug) isFirst() bool {
	ids := b.Variant.Seen.IDs()
	return b.IsRight() && len(b.Variant.others(ids[:slices.Index(ids, b.Mistake)])) == 0
}

// Others returns the IDs of the variant's mistakes that are no defect of its library on the page.
func (v *variant) Others() []string { return v.others(v.Seen.IDs()) }

func (v *variant) others(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return slices.ContainsFunc(v.Library.Defects, func(d *defect) bool { return d.Mistake == id })
	})
}

// checkAccusations fails if the audit names a cause that nobody has found in the library's source.
func (v *variant) checkAccusations() error {
	for _, id := range v.Others() {
		if v.Library.Also[id] == "" && !catalogue.IsUnrecognised(id) {
			return fmt.Errorf("the audit of %s names %s. If the source bears that out, add it to \"also\"", v.Name, id)
		}
	}
	return nil
}

// bugOf fails unless the records bear out what the catalog says of the defect and its workaround.
func (c catalog) bugOf(d *defect) (bug, error) {
	v, err := c.find(d.Audit.Variant)
	if err != nil {
		return bug{}, err
	}
	b := bug{defect: d, Variant: v}
	m, f, err := v.Seen.evidence(d)
	if err != nil {
		return b, err
	}
	if m != nil {
		b.Finding, b.Diagnosis = f, entryOf(m.ID)
	}
	if d.Workaround.Variant == "" {
		return b, nil
	}
	if b.Avoiding, err = c.find(d.Workaround.Variant); err != nil {
		return b, err
	}
	return b, c.checkWorkaround(b)
}

// checkWorkaround fails unless the workaround's audit could have met the defect, and met neither it nor a new mistake.
func (c catalog) checkWorkaround(b bug) error {
	needed, err := c.scopeOf(b.defect)
	if err != nil {
		return err
	}
	seen := b.Avoiding.Seen
	for _, name := range namesIn(needed) {
		if seen.Scope != nil && !slices.Contains(seen.Scope, name) {
			return fmt.Errorf("%s: the audit of its workaround, %s, left out %s", b.ID, b.Avoiding.Name, name)
		}
	}
	for _, m := range seen.Mistakes {
		if m.ID == b.Mistake || !b.Variant.Seen.has(m) {
			return fmt.Errorf("%s: with the workaround, the audit of %s finds %s", b.ID, b.Avoiding.Name, m.ID)
		}
	}
	return nil
}

func entryOf(id string) catalogue.Entry {
	if entry, found := catalogue.Find(id); found {
		return entry
	}
	return catalogue.Entry{ID: id}
}

// link returns a mistake's ID as Markdown, with a link from docs/bugs.md if the catalogue has it.
func link(id string) string {
	if catalogue.IsUnrecognised(id) {
		return "`" + id + "`"
	}
	return fmt.Sprintf("[`%s`](mistakes.md#%[1]s)", id)
}
