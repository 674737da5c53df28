// These tests use Jiggle as its users do: installed, in a folder outside the checkout.
import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// A user's shell knows nothing of the make that runs these tests.
const { MAKEFLAGS, MAKELEVEL, MFLAGS, NODE_TEST_CONTEXT, ...rest } = process.env;
export const SHELL_ENV = rest;

/** Returns what the program printed, or rejects with that. */
export async function run(cwd, program, args, env = {}) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env: { ...SHELL_ENV, ...env } }))
      .stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** A folder that holds `files`, and goes when `after` fires. */
export async function scratch(after, files = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'jiggle-'));
  after(() => rm(folder, { recursive: true }));
  await writeFiles(folder, files);
  return folder;
}

/** The path of a tarball of the package, which goes when `after` fires. */
export async function pack(after) {
  const folder = await scratch(after);
  await run(ROOT, 'npm', ['pack', '--pack-destination', folder]);
  return join(folder, (await readdir(folder))[0]);
}

export async function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
}

/** Each block of code in a page of the manual, with the `text` block after it as its output. */
export async function examples(page, language) {
  const markdown = await readFile(join(ROOT, page), 'utf8');
  const blocks = [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)];
  return blocks.flatMap(([, kind, code], i) => {
    const [, nextKind, output] = blocks[i + 1] ?? [];
    return kind === language ? [{ code, output: nextKind === 'text' ? output : '' }] : [];
  });
}
