// Package proc starts child processes that can be frozen and thawed, and that
// do not outlive their parent even then.
//
// Ctrl-C does not reach such a child: the parent decides when it ends. A child
// should still exit when its standard input closes, because on macOS nothing
// else tells a running child that its parent was killed.
package proc

import (
	"fmt"
	"os/exec"
	"strings"
)

// Memory returns how many bytes the group has in use, or 0 on a system without ps.
func (g Group) Memory() (bytes int) {
	table, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	for line := range strings.Lines(string(table)) {
		var group, kiB int
		if _, err := fmt.Sscan(line, &group, &kiB); err == nil && group == g.Pid {
			bytes += kiB << 10
		}
	}
	return bytes
}
