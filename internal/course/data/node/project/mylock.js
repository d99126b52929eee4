// Your lock. It starts as no lock at all. To see what breaks it next, run "locklab check".

/** From level 4, tryDo throws this if the key was not yours to the end. */
export class LockLost extends Error {}

export class MyLock {
  /**
   * Keep this signature: the checker calls it.
   * @param {import("ioredis").Redis} redis
   * @param {number} ttlMs how long a dead holder may keep others out
   */
  constructor(redis, ttlMs) {
    this.redis = redis;
    this.ttlMs = ttlMs;
  }

  /**
   * Should run the work while holding the key, or return false if someone else holds it.
   * @param {string} key
   * @param {(signal?: AbortSignal) => Promise<void>} work You need its signal at level 6.
   * @returns {Promise<boolean>}
   */
  async tryDo(key, work) {
    await work();
    return true;
  }
}
