package tests

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"example.com/locklab"
	"example.com/locklab/internal/testkit/long"
	"example.com/locklab/internal/testkit/redistest"
	"example.com/locklab/prodlock"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAHungShardLeavesTheOthersAlone(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	rdb := c.client(t)
	sick, healthy := c.keyOn(t, 1, "sick"), c.keyOn(t, 0, "healthy")
	for node := range c.Nodes { // go-redis learns the cluster and its commands
		require.NoError(t, rdb.Exists(t.Context(), c.keyOn(t, node, "any")).Err())
	}
	require.NoError(t, c.Nodes[1].Client(t).ClientPause(t.Context(), 2*patience).Err())

	lock := prodlock.New(rdb, unprompted)
	for range 100 {
		go func() { _ = locklab.Do(t.Context(), lock, sick, nothing) }()
	}
	time.Sleep(100 * time.Millisecond)
	var all sync.WaitGroup
	for i := range 120 {
		all.Go(func() {
			ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second) // less than one timeout on the hung shard
			defer cancel()
			assert.NoError(t, locklab.Do(ctx, lock, fmt.Sprint("{", healthy, "}", min(i, 60)), nothing)) // half wait for each other
		})
	}
	all.Wait()
}

func TestANewClientDoesNotWaitForAHungNodesMap(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	key := c.keyOn(t, 0, "healthy")
	require.NoError(t, c.Nodes[1].Freeze())
	options := redis.ClusterOptions{Addrs: []string{c.Nodes[0].Addr, c.Nodes[1].Addr}}
	if redis.Version() >= "9.24" {
		options.ReadTimeout = time.Second // This client asks one node at a time, so only its own timeout ends the wait.
	}
	for range 6 {
		rdb := redis.NewClusterClient(new(options))
		defer rdb.Close()
		ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
		defer cancel()
		assert.NoError(t, prodlock.New(rdb, time.Minute).TryDo(ctx, key, nothing))
	}
}

func TestAHolderAndItsWaiterOutliveTheirMaster(t *testing.T) {
	long.Only(t, "it sits out a TTL")
	t.Parallel()
	t.Run("killed", func(t *testing.T) { outliveMaster(t, (*redistest.Server).Kill) })
	t.Run("frozen", func(t *testing.T) { outliveMaster(t, func(s *redistest.Server) { _ = s.Freeze() }) })
}

func outliveMaster(t *testing.T, fail func(*redistest.Server)) {
	t.Parallel()
	const ttl, outage = 12 * time.Second, 5 * time.Second // a renewal falls in the outage
	ctx, c := t.Context(), startCluster(t)
	standby, rdb := c.addReplica(t), c.client(t)
	lock, key, other := prodlock.New(rdb, ttl), c.keyOn(t, 1, "held"), c.keyOn(t, 1, "other")
	release := hold(t, lock, key)
	granted := time.Now()
	waited := queueUp(t, rdb, prodlock.New(c.client(t), ttl), key)
	require.NoError(t, redistest.AwaitCopy(c.Nodes[1], standby))

	fail(c.Nodes[1])
	time.Sleep(outage)
	require.NoError(t, c.TakeOver(standby, c.Nodes[1]))
	soon, cancel := context.WithTimeout(ctx, 4*time.Second) // less than one timeout on the old master
	defer cancel()
	assert.NoError(t, prodlock.New(c.client(t), ttl).TryDo(soon, other, nothing), "on a new client")
	assert.NoError(t, lock.TryDo(soon, other, nothing))
	time.Sleep(ttl - time.Since(granted))
	assert.NoError(t, release())
	assert.NoError(t, <-waited)
}

func TestHandOffsGoOnWhenAnotherMasterFailsOver(t *testing.T) {
	long.Only(t, "it waits for a replica and a failover")
	t.Parallel()
	c := startCluster(t)
	standby := c.addReplica(t)

	// A locker's channel has a random name. Of so many, some have a slot of the master that fails.
	var crowds []*crowd
	for i := range 12 {
		lock, key := prodlock.New(c.client(t), unprompted), c.keyOn(t, 0, fmt.Sprint("key", i, "-"))
		crowds = append(crowds, gather(t, 3, shared(slowWork{lock}), oneKey(key)))
	}
	handOffs := func(what string) {
		for _, crowd := range crowds {
			before := crowd.grants.Load()
			require.Eventually(t, func() bool { return crowd.grants.Load() > before+5 }, patience/3, 10*time.Millisecond, what)
		}
	}
	handOffs("before the failover")
	c.Nodes[1].Kill()
	require.NoError(t, c.TakeOver(standby, c.Nodes[1]))
	handOffs("after the failover")
}

// slowWork makes each work take long enough for the other workers to queue.
type slowWork struct{ locklab.Locker }

func (s slowWork) Do(ctx context.Context, key string, work locklab.Work) error {
	return locklab.Do(ctx, s.Locker, key, func(ctx context.Context) error {
		time.Sleep(20 * time.Millisecond)
		return work(ctx)
	})
}

func TestALockRidesOutAResharding(t *testing.T) {
	long.Only(t, "the table of clients and events has a quicker sample")
	t.Parallel()
	ctx, c := t.Context(), startCluster(t)
	rdb := c.client(t)
	for _, moved := range []bool{false, true} {
		key, lock := c.keyOn(t, 0, fmt.Sprint(moved)), prodlock.New(rdb, shortTTL)
		release := hold(t, lock, key)
		m := c.migrate(t, key)
		if moved {
			require.NoError(t, m.MoveKeys())
			awaitRenewal(t, rdb, key)
		}
		require.NoError(t, release(), key)
		assert.ErrorIs(t, rdb.Get(ctx, key).Err(), redis.Nil, key)

		acquired := make(chan error, 1)
		go func() { acquired <- lock.TryDo(ctx, key, nothing) }()
		time.Sleep(300 * time.Millisecond) // longer than go-redis's own resends
		require.NoError(t, m.Finish())
		assert.NoError(t, <-acquired, key)
	}

	key, lock := c.keyOn(t, 0, "queued"), prodlock.New(rdb, unprompted)
	release := hold(t, lock, key)
	waited := queueUp(t, rdb, lock, key)
	m := c.migrate(t, key)
	require.NoError(t, release())
	require.NoError(t, m.Finish())
	assert.NoError(t, <-waited, "the hand-off is made up for")
}

func TestAFrozenReplicaDelaysNoCall(t *testing.T) {
	long.Only(t, "the table of clients and events has a quicker sample")
	t.Parallel()
	c := startCluster(t)
	replica := c.addReplica(t)
	// With this client, a call that waits for the replica outlasts the test.
	rdb := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{c.Nodes[0].Addr}, ReadTimeout: 2 * patience})
	defer rdb.Close()
	lock, key := prodlock.New(rdb, unprompted), c.keyOn(t, 0, "contended")
	require.NoError(t, replica.Admin.ClientPause(t.Context(), 2*patience).Err())

	crowd := gather(t, 3, shared(slowWork{lock}), oneKey(key))
	for range 3 { // each broken connection makes the lock reload the map
		before := crowd.grants.Load()
		await(t, "grants", func() bool { return crowd.grants.Load() > before+5 })
		require.NoError(t, c.Nodes[0].Client(t).ClientKillByFilter(t.Context(), "type", "pubsub").Err())
	}
}

func TestEachNodeGetsItsOwnLoginWhenASlotMoves(t *testing.T) {
	long.Only(t, "the table of clients and events has a quicker sample")
	t.Parallel()
	ctx, c := t.Context(), startCluster(t)
	for _, node := range c.Nodes {
		require.NoError(t, node.AddUser("app", "secret of "+node.Addr))
	}
	rdb := redis.NewClusterClient(&redis.ClusterOptions{
		Addrs: []string{c.Nodes[0].Addr},
		NewClient: func(options *redis.Options) *redis.Client {
			options.Username, options.Password = "app", "secret of "+options.Addr
			return redis.NewClient(options)
		},
	})
	defer rdb.Close()
	lock, key := prodlock.New(rdb, time.Minute), c.keyOn(t, 0, "moved")
	release := hold(t, lock, key)
	m := c.migrate(t, key)
	require.NoError(t, m.MoveKeys())

	assert.NoError(t, release(), "while the slot moves")
	require.NoError(t, m.Finish())
	assert.NoError(t, lock.TryDo(ctx, key, nothing))
	assert.NoError(t, lock.TryDo(ctx, c.keyOn(t, 1, "other"), nothing))
}

func TestWaitersPollWherePublishIsSharded(t *testing.T) {
	t.Parallel()
	if redistest.Start(t).Admin.SPublish(t.Context(), "channel", "").Err() != nil {
		t.Skip("this server has no SPUBLISH")
	}
	c := startCluster(t, "--rename-command", "publish", "", "--rename-command", "spublish", "publish")
	for node := range c.Nodes {
		rdb, key := c.client(t), c.keyOn(t, node, "key")
		release := hold(t, prodlock.New(rdb, unprompted), key)
		waiters := prodlock.New(c.client(t), unprompted)
		first, second := queueUp(t, rdb, waiters, key), queueUp(t, rdb, waiters, key)
		assert.NoError(t, errors.Join(release(), <-first, <-second))
	}
}
