// The camera's stream, and its frames as JPEG files for the engine.

/** Browsers offer the camera only to HTTPS and localhost. */
export function canFilm() {
  return Boolean(navigator.mediaDevices?.getUserMedia);
}

/** Of 1. The jigsaw's outlines need the fine detail. */
const JPEG_QUALITY = 0.92;

/**
 * Shows the back camera in `video`, at its most pixels up to 12 MP, until the signal aborts.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal
 */
export async function film(video, signal) {
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: "environment", width: { ideal: 4032 }, height: { ideal: 3024 } },
  });
  const stop = () => stream.getTracks().forEach((track) => track.stop());
  // The user may have left while the browser was asking.
  if (signal.aborted) stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);
  video.muted = true;
  video.srcObject = stream;
  await video.play();
}

/**
 * The frame on show.
 * @param {HTMLVideoElement} video
 * @param {number} [side] Its longer side at most, in pixels.
 */
export async function frameOf(video, side = Infinity) {
  const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((n) => Math.round(n * scale));
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(video, 0, 0, width, height);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  // Safari counts a canvas against its limit until it is collected.
  canvas.width = canvas.height = 0;
  const name = `Camera ${new Date().toTimeString().slice(0, 8).replaceAll(":", ".")}.jpg`;
  return { file: new File([jpeg], name, { type: jpeg.type }), width, height };
}
