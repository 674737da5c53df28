// The licence notices that must travel with a bundle, derived from the files that went into it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const OURS = readFileSync(new URL('../LICENSE', import.meta.url), 'utf8');
const RULE = '='.repeat(78);

/** The linker takes emmalloc and a few string functions from Emscripten, under the same terms. */
const IN_THE_WASM = OURS.replace(
  /^Copyright.*$/m,
  'Copyright (c) 2010-2014 Emscripten authors\nCopyright (c) 2005-2020 Rich Felker, et al.',
);

/** @type {(title: string, text: string) => string} */
const section = (title, text) => `${RULE}\n${title}\n${RULE}\n\n${text.trim()}\n`;

/** @param {string} folder A package's. */
function noticeOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8'));
  return section(`${name} ${version}`, texts.join('\n'));
}

/**
 * Our licence, then that of each package that one of the files belongs to.
 * @param {Iterable<string>} paths
 */
export function licencesFor(paths) {
  const files = [...paths];
  const folders = files.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const hasWasm = files.some((path) => path.endsWith('.wasm'));
  return [
    section('Jiggle', OURS),
    ...(hasWasm ? [section('Emscripten and musl, in the wasm', IN_THE_WASM)] : []),
    ...[...new Set(folders)].sort().map(noticeOf),
  ].join('\n');
}
