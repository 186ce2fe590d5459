// A phone opens more kinds of picture and sound than the prop does, so it converts those that the prop can't take.
import { call } from "./api.js";

const PICTURE_SIZE = 1024;
const RATE = 32000;
const CONVERTIBLE = ["format", "no_sound", "pixels", "bytes"];

const refusal = (reason) => Object.assign(new Error(reason), { answer: { reason } });

// The file itself goes first: the prop reads a print logo's colour profile, and notices a file that is cut off.
export async function putFile(path, file, largest, convert) {
  try {
    if (file.size <= largest) return await call("PUT", path, file);
  } catch (error) {
    if (!CONVERTIBLE.includes(error.answer?.reason)) throw error;
  }
  return call("PUT", path, await convert(file));
}

export async function asPng(file) {
  const image = new Image();
  // A drawing's scripts never run in an image.
  await new Promise((resolve, reject) => {
    const reader = new FileReader();
    image.onload = resolve;
    image.onerror = reader.onerror = () => reject(refusal("unopened"));
    reader.onload = () => (image.src = reader.result);
    reader.readAsDataURL(file);
  });
  const [width, height] = [image.naturalWidth || PICTURE_SIZE, image.naturalHeight || PICTURE_SIZE];
  const scale = Math.min(PICTURE_SIZE / Math.max(width, height), file.type === "image/svg+xml" ? Infinity : 1);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

export async function asWav(file, longest) {
  let sound;
  try {
    sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer());
  } catch {
    throw refusal("unopened");
  }
  if (sound.duration > longest + 1) throw refusal("long"); // the prop judges the last second
  const mixer = new OfflineAudioContext(1, sound.length, RATE);
  const source = new AudioBufferSourceNode(mixer, { buffer: sound });
  source.connect(mixer.destination);
  source.start();
  const mono = (await mixer.startRendering()).getChannelData(0);
  const samples = new Int16Array(mono.length).map((_zero, n) => Math.round(32767 * Math.max(-1, Math.min(1, mono[n]))));
  const [long, short] = [(...values) => Uint32Array.from(values), (...values) => Uint16Array.from(values)];
  const format = [long(16), short(1, 1), long(RATE, 2 * RATE), short(2, 16)]; // PCM, mono, 16 bits
  return new Blob(["RIFF", long(36 + samples.byteLength), "WAVEfmt ", ...format, "data", long(samples.byteLength), samples]);
}
