/** The bytes of a text that holds seven bits in each character, as `build.js` writes it. */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.floor((7 * text.length) / 8));
  for (let at = 0, length = 0, bits = 0, count = 0; at < text.length; at++) {
    bits = (bits << 7) | (text.charCodeAt(at) & 127);
    count += 7;
    if (count >= 8) bytes[length++] = bits >> (count -= 8);
  }
  return bytes;
}
