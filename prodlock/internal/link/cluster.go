package link

import (
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// locate returns the server that holds a key.
func (c *Client) locate(ctx context.Context, key string) (*Server, error) {
	if c.single != nil {
		return c.single, nil
	}
	master, err := c.cluster.master(ctx, key)
	if err != nil {
		return nil, err
	}
	return c.serverAt(master.Addr, master), nil
}

// sendToMaster gives up on a master that is slow to answer, once the map names another.
func (c *Client) sendToMaster(ctx context.Context, master *Server, r *request) Reply {
	attempt, end := context.WithCancel(ctx)
	defer end()
	watch := time.AfterFunc(r.Gather+reloadEvery, func() {
		for Sleep(attempt, reloadEvery) == nil {
			if now, err := c.locate(attempt, r.Keys[0]); err == nil && now != master {
				end()
			}
			c.cluster.reload()
		}
	})
	defer watch.Stop()

	reply := master.send(attempt, r)
	if reply.Unanswered {
		c.cluster.reload()
	}
	if reply.Err != nil && attempt.Err() != nil && ctx.Err() == nil {
		reply.Err = networkError{errors.New("the key's master has changed")}
	}
	return reply
}

func (c *Client) serverAt(addr string, login *redis.Options) *Server {
	s, known := c.servers.Load(addr)
	if !known {
		s, _ = c.servers.LoadOrStore(addr, newServer(c.ctx, login, addr))
	}
	return s.(*Server)
}

// A redirect is where a node has sent a command on to.
type redirect struct {
	to     *Server
	asking bool // that node is still taking the slot over
}

func (c *Client) redirectOf(reply Reply, cmd Command) redirect {
	asking := hasCode(reply.Err, "ASK ") && len(cmd.Keys) == 1
	if c.cluster == nil || !asking && !hasCode(reply.Err, "MOVED ") {
		return redirect{}
	}
	text := reply.Err.Error()
	addr, colon := text[strings.LastIndex(text, " ")+1:], strings.LastIndex(text, ":")
	host, port := strings.Trim(strings.TrimSuffix(addr, text[colon:]), "[]"), text[colon+1:]
	if host == "" { // which means the host that has answered
		host, _, _ = net.SplitHostPort(reply.Server.addr)
	}
	return redirect{c.serverAt(net.JoinHostPort(host, port), reply.Server.login), asking}
}

// SlotIsMoving reports whether Redis ran nothing because a Cluster is moving the
// keys to another node. Meanwhile only a script with one key can run.
func (c *Client) SlotIsMoving(err error) bool {
	return c.cluster != nil && hasCode(err, "TRYAGAIN", "ASK ", "MOVED ")
}
