// Quiet sounds, made on the spot from noise and sine waves.

import { addCommand } from "./commands.js";

/** @import { State } from "./types.js" */

const VOLUME = 0.14;
const WIN_NOTES = [523, 659, 784, 1047, 1319];
/** @type {AudioContext | undefined} */
let audio;

/**
 * Play a source through a quick rise and a fade.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output the source, or the filter after it
 * @param {number} delay
 * @param {number} length
 */
function strike(source, output, delay, length) {
  const { context } = source;
  const start = context.currentTime + delay;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.006);
  envelope.gain.exponentialRampToValueAtTime(0.0005, start + length);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @type {(context: AudioContext, frequency: number, delay?: number) => void} */
function rustle(context, frequency, delay = 0) {
  const length = 0.11;
  const buffer = context.createBuffer(1, context.sampleRate * length, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 4 - 2),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 0.8 });
  strike(noise, noise.connect(filter), delay, length);
}

/** @type {(context: AudioContext, frequency: number, delay: number, length: number) => void} */
function chime(context, frequency, delay, length) {
  const tone = new OscillatorNode(context, { frequency });
  strike(tone, tone, delay, length);
}

/** @param {State} game */
const cardsHome = (game) =>
  Object.values(game.view.piles).reduce((sum, pile) => sum + (pile.suit ? pile.up.length : 0), 0);

/** @type {import("./session.js").Listener} */
function accompany(now, before, cause) {
  // Browsers allow sound only after the player has touched the page.
  const allowed = navigator.userActivation?.hasBeenActive ?? true;
  if (now.settings.muted || cause === "tick" || !allowed || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  if (now.won) {
    for (const [place, note] of WIN_NOTES.entries()) chime(audio, note, place * 0.11, 0.8);
  } else if (now.moves === 0 && cause !== "undo") {
    for (let card = 0; card < 9; card++) rustle(audio, 2000 + card * 90, card * 0.06);
  } else if (cardsHome(now) > cardsHome(before)) {
    chime(audio, 587 * 2 ** (cardsHome(now) / 104), 0.05, 0.22);
  } else {
    rustle(audio, now.view.piles.stock.down === before.view.piles.stock.down ? 900 : 2400);
  }
}

/** @param {import("./types.js").Session} session */
export function installSound(session) {
  // After the next frame: the first sound takes long to set up, and the cards must not wait.
  session.on("position", (...news) =>
    requestAnimationFrame(() => setTimeout(accompany, 0, ...news)),
  );
  addCommand({
    id: "mute",
    text: () => (session.state.settings.muted ? "command.unmute" : "command.mute"),
    icon: () => (session.state.settings.muted ? "muted" : "sound"),
    keys: ["M"],
    order: 560,
    group: "more",
    run: () => session.changeSettings({ muted: !session.state.settings.muted }),
  });
}
