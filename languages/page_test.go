package main

import (
	"testing"

	"example.com/locklab/internal/audit/catalogue"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests read what the audits have recorded. The command "check" compares the records with the libraries.

func read(t *testing.T) catalog {
	t.Chdir("..")
	c, err := readCatalog()
	require.NoError(t, err)
	return c
}

func TestThePagesAreWhatTheRecordsGive(t *testing.T) {
	assert.NoError(t, read(t).pages(false))
}

func TestTheAuditNamesTheRightCauseOfMostDefectsAndNoWrongOne(t *testing.T) {
	page, err := read(t).pageData()
	require.NoError(t, err)
	assert.GreaterOrEqual(t, page.Right, 22)
	assert.GreaterOrEqual(t, page.First, 20)
	for _, b := range page.Bugs {
		if b.Finding != nil && !catalogue.IsUnrecognised(b.Diagnosis.ID) {
			assert.Equal(t, b.Mistake, b.Diagnosis.ID, b.ID)
		}
	}
}

func TestNoPageAccusesALibraryOfAMistakeThatNobodyHasConfirmed(t *testing.T) {
	c := read(t)
	v, err := c.find("redis-lock")
	require.NoError(t, err)
	v.Seen.Mistakes = append(v.Seen.Mistakes, mistake{ID: "no-expiry"})
	assert.ErrorContains(t, c.pages(false), "the audit of redis-lock names no-expiry")
}

func TestNoPageHasAWorkaroundWhoseAuditCouldNotHaveMetTheDefect(t *testing.T) {
	c := read(t)
	v, err := c.find("simple-redis-mutex-workaround")
	require.NoError(t, err)
	v.Seen.Scope = []string{"error-reply", "waiting"}
	assert.ErrorContains(t, c.pages(false), "simple-redis-mutex-refresh: the audit of its workaround")
}

func TestNoPageHasAWorkaroundThatKeepsItsDefectOrAddsAnother(t *testing.T) {
	for _, id := range []string{"acquire-leaves-no-key", "command-always-fails"} {
		t.Run(id, func(t *testing.T) {
			c := read(t)
			v, err := c.find("sherlock")
			require.NoError(t, err)
			v.Seen.Mistakes = []mistake{{ID: id, Findings: []finding{{Name: "late-release, by no fault"}}}}
			assert.ErrorContains(t, c.pages(false), "no-expiry: with the workaround, the audit of sherlock finds "+id)
		})
	}
}
