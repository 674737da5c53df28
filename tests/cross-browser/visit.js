// Three ways to open a page. Each gives a function that closes its browser again.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, serve } from '../browser/harness.js';

// A new profile would otherwise show a welcome page and call home.
const FIREFOX_PREFERENCES = {
  'browser.aboutwelcome.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'termsofuse.bypassNotification': true,
};

/** Starts a program in a process group of its own, so that its children stop with it. */
async function start(program, words) {
  // Under C.UTF-8, WebKit gives pages a language that is not valid.
  const env = { ...process.env, LC_ALL: 'C' };
  const child = spawn(program, words, { detached: true, stdio: 'ignore', env });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  return async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
    await exited;
  };
}

async function chromium(url) {
  const browser = await launch();
  await (await browser.newPage()).goto(url, { waitUntil: 'commit' });
  return () => browser.close();
}

async function firefox(url) {
  const profile = await mkdtemp(join(tmpdir(), 'jiggle-firefox-'));
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});\n`,
  );
  await writeFile(join(profile, 'user.js'), lines);
  const words = ['--headless', '--no-remote', '--profile', profile, url];
  const stop = await start(process.env.FIREFOX ?? 'firefox-esr', words);
  return async () => {
    await stop();
    await rm(profile, { recursive: true, maxRetries: 10 });
  };
}

async function freePort() {
  const server = await serve();
  await server.close();
  return new URL(server.url).port;
}

async function webkit(url) {
  const port = await freePort();
  const stop = await start('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`]);
  async function command(path, body) {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`WebKitWebDriver: ${value.message || value.error}`);
    return value;
  }
  try {
    const answers = () => command('status').catch(() => false);
    for (let tries = 0; tries < 300 && !(await answers()); tries++) await sleep(200);
    const capabilities = { alwaysMatch: { pageLoadStrategy: 'none' } };
    const { sessionId } = await command('session', { capabilities });
    await command(`session/${sessionId}/url`, { url });
    return stop;
  } catch (error) {
    await stop();
    throw error;
  }
}

export const BROWSERS = { chromium, firefox, webkit };
