const VOLUME = 0.05;
const LAG = 0.09; // longer than the gap between two messages, so that a tune keeps its rhythm
const MOST_LAG = 0.4;
const STALE = 1.5;

// Plays the board's [time, hertz or null] changes a moment late, each note at its true length.
export class Buzzer {
  muted = false;
  #audio;
  #oscillator;
  #gain;
  #heard = null; // the board's time of the last change that was dealt with
  #offset = -Infinity; // from the board's clock to the audio clock
  #last = 0;

  // Browsers allow sound only after a click or a key.
  wake() {
    if (!this.#audio) {
      this.#audio = new AudioContext();
      this.#oscillator = new OscillatorNode(this.#audio, { type: "square" });
      this.#gain = new GainNode(this.#audio, { gain: 0 });
      const soften = new BiquadFilterNode(this.#audio, { type: "lowpass", frequency: 5000 });
      this.#oscillator.connect(soften).connect(this.#gain).connect(this.#audio.destination);
      this.#oscillator.start();
    }
    this.#audio.resume();
  }

  play(tones, now) {
    const fresh = tones.filter(([time]) => time > (this.#heard ?? now));
    this.#heard = tones.at(-1)?.[0] ?? -Infinity;
    if (this.muted || this.#audio?.state !== "running") return;
    const clock = this.#audio.currentTime;
    const changes = fresh.filter(([time, hertz]) => !hertz || time > now - STALE);
    const first = changes.find(([, hertz]) => hertz)?.[0] ?? now;
    if (first + this.#offset < Math.max(clock, this.#last) || first + this.#offset > clock + MOST_LAG) {
      this.#offset = Math.max(clock + LAG, this.#last) - first;
    }
    for (const [time, hertz] of changes) {
      this.#last = Math.max(time + this.#offset, this.#last, clock);
      if (hertz) this.#oscillator.frequency.setValueAtTime(hertz, this.#last);
      this.#gain.gain.setTargetAtTime(hertz ? VOLUME : 0, this.#last, 0.001);
    }
  }

  silence() {
    this.#heard = null;
    this.#last = 0;
    this.#oscillator?.frequency.cancelScheduledValues(0);
    this.#gain?.gain.cancelScheduledValues(0).setValueAtTime(0, this.#audio.currentTime);
  }
}
