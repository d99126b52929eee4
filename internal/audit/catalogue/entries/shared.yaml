# The mistakes of a semaphore or a read-write lock. The type Entry in ../catalogue.go explains each field.

- section: Several holders
  entries:
    - id: too-many-holders
      title: The acquire lets a client in although every permit is taken.
      harm: More clients work at once than the resource can bear.
      fix: >-
        In one Lua script, count the live holders, and add the caller only if that count is below the number of
        permits. Check that you gave the test and the lock the same number.
      lesson: semaphore/README.md
      example: permits
    - id: too-few-holders
      title: The acquire refuses a client although there is room for it.
      harm: Work that could run side by side runs in turn, or not at all.
      fix: >-
        Refuse a caller only if the holders have taken every permit, and a reader only if a writer holds the lock or
        waits for it. Check that you gave the test and the lock the same number of permits.
      lesson: semaphore/README.md
      example: permits
    - id: reader-ignores-writer
      title: A reader gets in while a writer is at work.
      harm: The reader sees the writer's work half done.
      fix: In the script that adds a reader, first refuse it if a writer holds the lock.
      lesson: rwlock/README.md
      example: read-write
    - id: writer-ignores-readers
      title: A writer gets in while a reader is at work.
      harm: The data changes under the reader, which then sees the writer's work half done.
      fix: In the script that grants the write lock, first refuse it if any reader's lease is still running.
      lesson: rwlock/README.md
      example: read-write
    - id: permit-leaks
      title: A permit that its taker does not return stays taken.
      harm: >-
        Each crash, lost reply or refused attempt can cost one permit. The lock lets fewer and fewer clients in, and in
        the end none.
      fix: >-
        Give each holder a lease of its own, such as a member of a sorted set whose score is its deadline by Redis's
        clock. Remove the expired leases before you count, and store nothing for a caller that is refused.
      lesson: semaphore/README.md
      example: permits
    - id: permit-returned-twice
      title: The release returns a permit that the caller no longer has.
      harm: >-
        A release that is sent again after a lost reply, or that comes after an expiry or a refusal, adds a permit from
        nowhere. One client too many then gets in.
      fix: >-
        Record each holder under a random id, and let the release remove only that id. A second release then changes
        nothing.
      lesson: semaphore/README.md
      example: permits
    - id: release-frees-other-holders
      title: One holder's release frees the permits of the others too.
      harm: The others go on with their work, while a writer or a full set of new holders gets in beside them.
      fix: Let the release remove only the caller's own entry, and not the key that all the holders share.
      lesson: rwlock/README.md
      example: permits
    - id: holders-share-one-expiry
      title: All the holders expire together, at a time that an earlier holder has set.
      harm: A holder that came late is forgotten long before its TTL is over, so others get in beside it.
      fix: Store a deadline for each holder. If the key has a TTL too, keep that at least as long as the latest deadline.
      lesson: semaphore/README.md
      example: permits
    - id: dead-holder-kept-alive
      title: The commands of live clients extend the lease of a holder that has died.
      harm: For as long as others use the lock, the dead holder's permit stays taken, and no writer gets in.
      fix: >-
        Store a deadline for each holder, and let an acquire or a renewal move only the caller's own. Remove the expired
        holders before you count.
      lesson: semaphore/README.md
      example: permits
    - id: dead-waiter-blocks-others
      title: The mark of a waiter that has died never expires.
      harm: Clients are held back for ever, for the sake of a waiter that will not come.
      fix: Give the mark a TTL, and have the waiter renew it for as long as it waits.
      lesson: rwlock/README.md
      example: read-write
    - id: waiters-woken-one-at-a-time
      title: A release wakes only one waiter, although there is room for several.
      harm: Readers that could work side by side work in turn, or sleep until a timeout.
      fix: Wake every waiter that now has room, in each process. Or have each waiter that gets in wake the next.
      lesson: rwlock/README.md
      example: subscribe
    - id: writer-starves
      title: New readers get in while a writer is waiting.
      harm: As long as one reader comes before the last has left, the lock is never free, and the writer never gets it.
      fix: Let a waiting writer leave a mark with a TTL, and refuse new readers while that mark is there.
      lesson: rwlock/README.md
      example: read-write
