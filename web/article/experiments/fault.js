/** Something wrong with the reader's code, in words that are still to be translated. */
export class Fault extends Error {
  /**
   * @param {string} key of the strings
   * @param {string} [detail] fills its `{0}`
   * @param {number} [line] of the listing, from 1
   */
  constructor(key, detail = '', line = undefined) {
    super(`${key} ${detail}`);
    this.key = key;
    this.detail = detail;
    this.line = line;
  }
}
