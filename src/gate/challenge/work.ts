import { createHash } from 'node:crypto'

/** About 65,000 hashes. More would tax slow phones far more than it would a scraper. */
const ZERO_BITS = 16

export const provesWork = (ticket: string, proof: string): boolean =>
  createHash('sha256').update(`${ticket}${proof}`).digest().readUInt32BE() >>> (32 - ZERO_BITS) === 0

/**
 * Browser code that defines `solve(ticket, done)`. It brings its own SHA-256, since plain-http pages have no
 * crypto.subtle, for one block (55 characters) and in the syntax of old browsers. It works in slices, so the
 * page stays alive.
 */
export const SOLVER = `
function solve(ticket, done) {
  var K = [], H = [], w = new Int32Array(64), proof = 0;
  function fraction(x) { return (x % 1) * 4294967296 | 0 }
  function turn(x, n) { return x >>> n | x << 32 - n }
  for (var p = 2, q; K.length < 64; p++) {
    for (q = 2; p % q; q++);
    if (q === p) { H.push(fraction(Math.sqrt(p))); K.push(fraction(Math.pow(p, 1 / 3))) }
  }
  function firstWord(text) {
    var a = H[0], b = H[1], c = H[2], d = H[3], e = H[4], f = H[5], g = H[6], h = H[7], i, x, y;
    for (i = 0; i < 15; i++) w[i] = 0;
    for (i = 0; i <= text.length; i++) w[i >> 2] |= (i < text.length ? text.charCodeAt(i) : 128) << 24 - i % 4 * 8;
    w[15] = text.length * 8;
    for (i = 0; i < 64; i++) {
      if (i > 15) {
        x = w[i - 15]; y = w[i - 2];
        w[i] = w[i - 16] + (turn(x, 7) ^ turn(x, 18) ^ x >>> 3) + w[i - 7] + (turn(y, 17) ^ turn(y, 19) ^ y >>> 10);
      }
      x = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + (e & f ^ ~e & g) + K[i] + w[i] | 0;
      y = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + (a & b ^ a & c ^ b & c) | 0;
      h = g; g = f; f = e; e = d + x | 0; d = c; c = b; b = a; a = x + y | 0;
    }
    return a + H[0] | 0;
  }
  (function slice() {
    for (var end = proof + 20000; proof < end; proof++) {
      if (firstWord(ticket + proof) >>> ${32 - ZERO_BITS} === 0) return done(proof);
    }
    setTimeout(slice, 0);
  })();
}`
