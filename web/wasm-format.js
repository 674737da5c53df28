// As much of WebAssembly's binary format as the build needs.

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** The ids of sections. */
export const [CUSTOM, IMPORT, EXPORT, CODE] = [0, 2, 7, 10];

/** A whole number in LEB128. @type {(value: number) => number[]} */
export const leb = (value) => (value > 127 ? [(value & 127) | 128, ...leb(value >>> 7)] : [value]);

/** Bytes after their count. @type {(bytes: Iterable<number>) => number[]} */
export const counted = (bytes) => leb([...bytes].length).concat([...bytes]);

export class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  /** @param {number} count */
  take(count) {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  /** The bytes of the next number. */
  digits() {
    return this.take(this.bytes.subarray(this.at).findIndex((byte) => byte < 128) + 1);
  }

  number() {
    return this.digits().reduceRight((value, byte) => value * 128 + (byte & 127), 0);
  }

  counted() {
    return this.take(this.number());
  }
}

/** @typedef {{ id: number, body: Uint8Array }} Section */

/** @type {(module: Uint8Array) => Section[]} */
export function sectionsOf(module) {
  const reader = new Reader(module.subarray(HEADER.length));
  const sections = [];
  while (!reader.done) sections.push({ id: reader.number(), body: reader.counted() });
  return sections;
}

/** @type {(sections: Section[]) => Uint8Array<ArrayBuffer>} */
export const moduleOf = (sections) =>
  Uint8Array.from([...HEADER, ...sections.flatMap(({ id, body }) => [id, ...counted(body)])]);

/**
 * Calls each import or export that is among `names` by its place in that list, which is shorter.
 * @type {(module: Uint8Array, id: number, names: string[]) => Uint8Array<ArrayBuffer>}
 */
export function withNumberedNames(module, id, names) {
  const spelt = (/** @type {string} */ name) => String.fromCharCode(name.length) + name;
  const sections = sectionsOf(module);
  for (const section of sections.filter((section) => section.id === id)) {
    let text = Buffer.from(section.body).toString('latin1');
    for (const [k, name] of names.entries()) text = text.replaceAll(spelt(name), spelt(`${k}`));
    section.body = Buffer.from(text, 'latin1');
  }
  return moduleOf(sections);
}
