//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// A Group is a child, and the processes that it starts in its turn.
type Group struct{ Pid int }

// StartGroup is [Start] for a child that may have children.
func StartGroup(cmd *exec.Cmd) (Group, error) {
	if err := Start(cmd); err != nil {
		return Group{}, err
	}
	return Group{cmd.Process.Pid}, nil
}

// Kill ends every member, frozen or not. Call it once.
func (g Group) Kill() error { return syscall.Kill(-g.Pid, syscall.SIGKILL) }

// Freeze stops every member.
func (g Group) Freeze() error { return syscall.Kill(-g.Pid, syscall.SIGSTOP) }

// Thaw lets a frozen group go on.
func (g Group) Thaw() error { return syscall.Kill(-g.Pid, syscall.SIGCONT) }
