"""Lets `locklab test` drive a Python lock. Copy this file, and fill in the marked place."""

import os
import sys
from collections.abc import Callable

import redis

HOST = os.environ["LOCKLAB_HOST"]
PORT = int(os.environ["LOCKLAB_PORT"])
ADDRS = os.environ.get("LOCKLAB_ADDRS", f"{HOST}:{PORT}").split(",")  # for a Redlock client
TTL = int(os.environ["LOCKLAB_TTL_MS"]) / 1000  # in seconds

client = redis.Redis(HOST, PORT)


def call(key: str, wait: bool) -> bool:
    """Call work while holding the key. Return False if the lock is busy and wait is False."""
    # YOUR LOCK GOES HERE. If it can tell that it is gone, have it call say("lost").
    lock = client.lock(key, timeout=TTL)
    if not lock.acquire(blocking=wait):
        return False
    try:
        work()
    finally:
        lock.release()
    return True


def work(token: int | None = None) -> None:
    """Stand for the work, until locklab ends it. Pass the fencing token if there is one."""
    say("working" if token is None else f"working {token}")
    if sys.stdin.readline().strip() == "throw":
        raise RuntimeError("the work failed")


def say(text: str) -> None:
    sys.stdout.write(f"locklab {text}\n")  # one write, so that two threads cannot mix their lines
    sys.stdout.flush()


def serve(call: Callable[[str, bool], bool]) -> None:
    """Answer locklab, until it has no more to ask."""
    say("ready")
    while line := sys.stdin.readline():
        verb, key = line.split()
        try:
            say("done" if call(key, verb == "wait") else "busy")
        except Exception as error:  # noqa: BLE001
            say(f"error {error}")


if __name__ == "__main__":
    serve(call)
