/* exported Buzzer */

/** One square wave. A browser allows sound only after a press, so `wake` is called at each. */
class Buzzer {
  static LOUDNESS = 0.06;
  static TICK = 1 / 60; // seconds

  #audio;
  #wave;
  #volume;
  #hertz = 0;
  #free = 0; // when the last note has had its tick
  #silent = false;

  wake() {
    if (!this.#audio && globalThis.AudioContext) {
      // Or an iPhone's silent switch would mute it, with nothing on the page to say so.
      if (navigator.audioSession) navigator.audioSession.type = "playback";
      this.#audio = new AudioContext();
      this.#wave = new OscillatorNode(this.#audio, { type: "square" });
      this.#volume = new GainNode(this.#audio, { gain: 0 });
      this.#wave.connect(this.#volume).connect(this.#audio.destination);
      this.#wave.start();
      this.tone(this.#hertz);
    }
    if (this.#audio && this.#audio.state !== "running") this.#audio.resume();
  }

  /** For mute, and for a pause. The note that is due sounds again afterwards. */
  silence(silent) {
    this.#silent = silent;
    this.tone(this.#hertz);
  }

  /** Ticks can come several at once, so each note is held back until the last has been heard. */
  tone(hertz) {
    this.#hertz = hertz;
    if (!this.#audio) return;
    const now = this.#audio.currentTime;
    const at = Math.min(Math.max(now, this.#free), now + 3 * Buzzer.TICK);
    this.#free = at + Buzzer.TICK;
    if (hertz) this.#wave.frequency.setValueAtTime(hertz, at);
    this.#volume.gain.setValueAtTime(hertz && !this.#silent ? Buzzer.LOUDNESS : 0, at);
  }
}
