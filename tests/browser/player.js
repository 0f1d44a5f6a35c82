// A player at the microphone, who can answer what the page shows. A recording cannot.

/** In the page: makes the microphone a reed that `window.reed` sounds. `delay` has it hear the speaker, so late. */
export function fitReed({ delay } = {}) {
  let context;
  let output;
  const { connect } = AudioNode.prototype;
  // The page's own context is used, so that there is one clock.
  const { createMediaStreamSource } = AudioContext.prototype;
  AudioContext.prototype.createMediaStreamSource = function (stream) {
    context = this;
    output = new GainNode(context);
    window.stream = stream;
    createMediaStreamSource.call(this, stream);
    // A source that never stops keeps the samples coming between notes.
    const hum = new OscillatorNode(context, { frequency: 50 });
    hum.connect(new GainNode(context, { gain: 1e-4 })).connect(output);
    hum.start();
    return output;
  };
  navigator.mediaDevices.getUserMedia = async () => {
    if (window.refusal) throw new DOMException("", window.refusal);
    return new MediaStreamAudioDestinationNode(new AudioContext()).stream;
  };
  AudioNode.prototype.connect = function (target) {
    if (delay && output && target instanceof AudioDestinationNode) {
      connect.call(connect.call(this, new DelayNode(context, { delayTime: delay })), output);
    }
    return connect.call(this, target);
  };

  const HARMONICS = [0, 1, 0.6, 0.7, 0.3, 0.2, 0.1];
  const EDGE = 0.03;
  const GAP = 0.12;
  window.reed = async (notes, seconds) => {
    let time = context.currentTime + 0.05;
    for (const note of notes) {
      for (const midi of [note].flat()) {
        const periodicWave = new PeriodicWave(context, { imag: HARMONICS });
        const tone = new OscillatorNode(context, { periodicWave, frequency: 440 * 2 ** ((midi - 69) / 12) });
        const swell = new GainNode(context, { gain: 0 });
        tone.connect(swell).connect(output);
        swell.gain.setValueAtTime(0, time).linearRampToValueAtTime(0.2, time + EDGE);
        swell.gain.setValueAtTime(0.2, time + seconds - EDGE).linearRampToValueAtTime(0, time + seconds);
        tone.start(time);
        tone.stop(time + seconds);
      }
      time += seconds + GAP;
    }
    while (context.currentTime < time) await new Promise((resolve) => setTimeout(resolve, 20));
  };
}

/** Sounds those MIDI notes in turn. An array among them is several holes at once. */
export const play = (page, notes, seconds = 0.3) =>
  page.evaluate(([notes, seconds]) => window.reed(notes, seconds), [notes, seconds]);

/** Until the page has told the engine what to listen for. */
export const listening = (page) => page.waitForSelector("#stage.listening ~ * #prompt.ready:not([hidden])");
