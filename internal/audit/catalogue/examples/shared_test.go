package examples

import (
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// clockOf returns a function that moves both the time of the server and the TTLs of its keys.
func clockOf(server *miniredis.Miniredis) (pass func(time.Duration)) {
	now := time.Now()
	server.SetTime(now)
	return func(d time.Duration) {
		now = now.Add(d)
		server.SetTime(now)
		server.FastForward(d)
	}
}

func TestEachPermitHasALeaseOfItsOwn(t *testing.T) {
	l, server := newLock(t, time.Minute)
	pass := clockOf(server)
	takes := func(id string) bool {
		taken, err := l.TakePermit(t.Context(), "key", id, 2)
		require.NoError(t, err)
		return taken
	}

	assert.True(t, takes("dead"))
	pass(40 * time.Second)
	assert.True(t, takes("late"))
	assert.False(t, takes("third"), "both permits are taken")

	pass(40 * time.Second)
	assert.True(t, takes("next"), "the dead holder's lease has ended")
	assert.False(t, takes("third"), "the late holder's lease has not")

	require.NoError(t, l.ReturnPermit(t.Context(), "key", "next"))
	require.NoError(t, l.ReturnPermit(t.Context(), "key", "next"))
	assert.True(t, takes("third"))
	assert.False(t, takes("fourth"), "two releases returned one permit")
}

func TestAWaitingWriterStopsNewReadersForAsLongAsItWaits(t *testing.T) {
	l, server := newLock(t, time.Minute)
	pass := clockOf(server)
	enters := func(id, mode string) bool {
		entered, err := l.Enter(t.Context(), "key", id, mode)
		require.NoError(t, err)
		return entered
	}

	assert.True(t, enters("a", "read"))
	assert.True(t, enters("b", "read"))
	assert.False(t, enters("dead", "write"), "readers are at work")
	assert.False(t, enters("c", "read"), "a writer is waiting")
	pass(2 * time.Second)
	assert.True(t, enters("c", "read"), "the writer has stopped trying")

	pass(time.Minute)
	assert.True(t, enters("d", "write"))
	assert.False(t, enters("e", "read"), "a writer is at work")
	assert.False(t, enters("f", "write"), "a writer is at work")
}
