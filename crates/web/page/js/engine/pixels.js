// How much memory a picture will take, told from its header.

/** Enough to pass a camera's metadata and thumbnail. */
const HEAD_BYTES = 256 << 10;
const PNG_START = 0x89504e47;
const JPEG_START = 0xffd8;
/** The markers of the segment with a JPEG file's size: baseline, extended and progressive. */
const JPEG_FRAMES = [0xffc0, 0xffc1, 0xffc2];

/**
 * The pixels of a JPEG or PNG file, and infinity for anything else.
 * @param {Blob} file
 */
export async function pixelsIn(file) {
  try {
    const head = new DataView(await file.slice(0, HEAD_BYTES).arrayBuffer());
    if (head.getUint32(0) === PNG_START) return head.getUint32(16) * head.getUint32(20);
    if (head.getUint16(0) !== JPEG_START) return Infinity;
    let at = 2;
    while (!JPEG_FRAMES.includes(head.getUint16(at))) at += 2 + head.getUint16(at + 2);
    return head.getUint16(at + 5) * head.getUint16(at + 7);
  } catch {
    // The header runs past its end, or the file cannot be read, which its job will say.
    return Infinity;
  }
}
