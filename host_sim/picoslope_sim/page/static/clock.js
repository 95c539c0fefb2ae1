/* exported Clock */

/** Turns the display's refreshes, at whatever rate, into 60 ticks a second. */
class Clock {
  static TICKS_PER_MS = 60 / 1000;
  static MAX_CATCH_UP = 20; // ticks. After a longer stall the game just carries on, as on a Pico

  #last = -Infinity;
  #owed = 0; // ticks
  #excused = true;

  /** The time until the next refresh counts as one tick at most: after loading, or a pause. */
  excuse() {
    this.#excused = true;
  }

  /** How many ticks to run at the refresh that has this time. */
  due(now) {
    let passed = Math.max(0, now - this.#last) * Clock.TICKS_PER_MS;
    if (this.#excused || passed > Clock.MAX_CATCH_UP) passed = Math.min(passed, 1);
    this.#excused = false;
    this.#last = now;
    this.#owed += passed;
    // Near 60 Hz, rounding alone would turn jitter into runs of no tick and two ticks.
    const usual = Math.round(passed);
    const steady = Math.abs(passed - usual) < 0.2 && Math.abs(this.#owed - usual) < 0.75;
    const ticks = steady ? usual : Math.max(0, Math.round(this.#owed));
    this.#owed -= ticks;
    return ticks;
  }
}
