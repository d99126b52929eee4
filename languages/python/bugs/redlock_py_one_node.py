"""redlock-py: an error from one server of three fails the call, and leaves the lock taken."""

from common import KEY, URL, Link, conclude
from redlock import MultipleRedlockException, Redlock

# Three databases of one server stand for three servers.
a = Redlock([f"{URL}/0", f"{URL}/1", Link(refused=KEY.encode()).url + "/2"])
b = Redlock([f"{URL}/0", f"{URL}/1", f"{URL}/2"])

print("A asks for the lock for 5 s. Two servers grant it, and the third answers with an error.")
try:
    failed = not a.lock(KEY, 5000)
except MultipleRedlockException as error:
    print(f"A's call throws: {error}")
    failed = True

held = bool(b.lock(KEY, 5000))
print(f"B asks, and all three servers answer. Held: {held}.")
conclude(failed and not held, "A had a majority but got no lock, and its keys now keep B out.")
