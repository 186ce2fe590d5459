const FADE = 0.015;
const MUSIC_UNDER_NEWS = 0.35;

// Plays the prop's soundtrack from the prop's own files, by the rules of render/sounds/mixer.py.
export class Speaker {
  muted = false;
  #audio;
  #master;
  #voices = new Map(); // by track
  #decoded = new Map(); // by address
  #heard = null; // the number of the last cue that was dealt with
  #sound = null;

  // Browsers allow sound only after a click or a key.
  wake() {
    if (!this.#audio) {
      this.#audio = new AudioContext();
      this.#master = new GainNode(this.#audio);
      this.#master.connect(this.#audio.destination);
    }
    this.#audio.resume();
  }

  play(sound) {
    if (!sound) return this.silence();
    const fresh = sound.cues.filter(([number]) => number > (this.#heard ?? Infinity));
    this.#heard = sound.cues.at(-1)?.[0] ?? 0;
    this.#sound = sound;
    if (!this.#audio || this.muted) return;
    for (const [, name, track] of fresh) {
      if (!name) this.#end(...[...this.#voices.keys()].filter((each) => each !== "loop"));
      else this.#begin(name, track ?? "news");
      if (name === "solved" || name === "failed") this.#end("warning");
    }
    if (!sound.loop) this.#end("loop");
    else if (!this.#voices.has("loop")) this.#begin("loop", "loop");
    this.#balance();
  }

  silence() {
    this.#heard = null;
    this.#end(...this.#voices.keys());
  }

  async #begin(name, track) {
    this.#end(track);
    const voice = { level: new GainNode(this.#audio, { gain: name === "loop" ? 0 : 1 }), name };
    const over = () => this.#voices.get(track) === voice && this.#voices.delete(track) && this.#balance();
    this.#voices.set(track, voice);
    const buffer = await this.#load(`/sim/sounds/${this.#sound.own ? "own" : "shipped"}/${name}`).catch(() => null);
    if (!buffer || this.#voices.get(track) !== voice) return over();
    voice.source = new AudioBufferSourceNode(this.#audio, { buffer, loop: track === "loop" });
    voice.source.onended = over;
    voice.source.connect(voice.level).connect(this.#master);
    voice.source.start();
  }

  // Asked for each time, since the owner may have replaced it. The browser's cache answers if not.
  async #load(address) {
    const response = await fetch(address);
    const version = response.headers.get("ETag");
    if (this.#decoded.get(address)?.version !== version) {
      this.#decoded.set(address, { version, buffer: await this.#audio.decodeAudioData(await response.arrayBuffer()) });
    }
    return this.#decoded.get(address).buffer;
  }

  #balance() {
    const now = this.#audio.currentTime;
    const news = this.#voices.has("news") || this.#voices.has("warning");
    this.#master.gain.setTargetAtTime(this.#sound.gain, now, FADE);
    for (const [track, { name, level }] of this.#voices) {
      if (name === "loop") level.gain.setTargetAtTime(this.#sound.loop_gain * (news && track === "loop" ? MUSIC_UNDER_NEWS : 1), now, FADE);
    }
  }

  #end(...tracks) {
    for (const track of tracks) {
      const voice = this.#voices.get(track);
      this.#voices.delete(track);
      voice?.level.gain.setTargetAtTime(0, this.#audio.currentTime, FADE);
      voice?.source?.stop(this.#audio.currentTime + 6 * FADE);
    }
  }
}
