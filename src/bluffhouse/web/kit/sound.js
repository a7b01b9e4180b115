/** The table's sounds, synthesised so that there is nothing to download. */
import { settings } from "./settings.js";

/** Each note is [start in seconds, hertz, length in seconds]. */
const SOUNDS = {
  turn: {
    wave: "sine",
    notes: [
      [0, 660, 0.18],
      [0.12, 880, 0.35],
    ],
  },
  tap: { wave: "triangle", notes: [[0, 240, 0.06]] },
  flip: {
    wave: "triangle",
    notes: [
      [0, 380, 0.04],
      [0.05, 520, 0.05],
    ],
  },
  coin: {
    wave: "sine",
    notes: [
      [0, 1570, 0.08],
      [0.06, 2090, 0.25],
    ],
  },
  rattle: {
    wave: "triangle",
    notes: [0, 0.05, 0.12, 0.16, 0.24, 0.29, 0.38].map((at, i) => [at, 900 + (i % 3) * 330, 0.03]),
  },
  win: { wave: "triangle", notes: [523, 659, 784, 1047].map((hertz, i) => [i * 0.11, hertz, 0.4]) },
  lose: {
    wave: "triangle",
    notes: [
      [0, 330, 0.2],
      [0.16, 247, 0.4],
    ],
  },
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers start audio only from a gesture, and phones suspend it again when they sleep.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!settings.sound.value || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/**
 * Play a sound, unless the player has muted them.
 * @param {keyof typeof SOUNDS} name
 */
export function sound(name) {
  if (!audio || !settings.sound.value) return;
  const { wave, notes } = SOUNDS[name];
  for (const [start, frequency, length] of notes) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, {
      type: /** @type {OscillatorType} */ (wave),
      frequency,
    });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.16, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
