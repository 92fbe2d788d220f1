// Builds sites with the binary, serves them under a prefix, and opens them in Chromium.
// APIREF names the binary, and APIREF_FLAGS adds flags to every build.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, extname, join, resolve } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const own = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const binary = resolve(process.env.APIREF ?? own('target/debug/apiref'));
export const scratch = mkdtempSync(join(tmpdir(), 'apiref-'));
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

const PREFIX = '/some/prefix/';
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

const server = createServer(async ({ url }, response) => {
  const { pathname } = new URL(url, 'http://127.0.0.1');
  const file = join(scratch, decodeURIComponent(pathname.slice(PREFIX.length)));
  const body = pathname.startsWith(PREFIX) && (await readFile(file).catch(() => null));
  if (!body) return response.writeHead(404).end();
  response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'text/plain', 'content-security-policy': "script-src 'self'" }).end(body);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Builds a site, and gives its two addresses. */
export function build(name, ...args) {
  const flags = process.env.APIREF_FLAGS?.split(' ') ?? [];
  execFileSync(binary, ['build', ...args, ...flags, '-o', join(scratch, name)], { stdio: 'pipe' });
  return { http: `http://127.0.0.1:${server.address().port}${PREFIX}${name}/`, file: `${pathToFileURL(join(scratch, name))}/` };
}

/** Runs `apiref serve` until the test ends, and gives its address. */
export async function preview(t, spec) {
  const child = spawn(binary, ['serve', spec, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => setTimeout(() => child.kill('SIGINT'), 200));
  return String(await once(child.stdout, 'data')).match(/http:\S+/)[0];
}

/** Opens a page in a new profile. The test fails if the page logs an error or a request fails. */
export async function visit(t, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(10000);
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(`${message.text()} ${message.location().url}`));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

export const byId = (page, id) => page.locator(`[id="${id}"]`);

/** Waits until the element with this id is marked, and on the screen. */
export async function shows(page, id) {
  await page.waitForFunction((wanted) => {
    const marked = document.querySelector('.marked');
    const top = marked?.getBoundingClientRect().top;
    return (marked?.dataset.path ?? marked?.id) === wanted && marked.checkVisibility() && top >= 0 && top < innerHeight;
  }, id);
}

export async function searchFor(page, query) {
  await page.keyboard.press('/');
  await page.keyboard.type(query);
  await page.keyboard.press('Enter');
}

export async function arrivesAt(page, ending) {
  await page.waitForURL((url) => url.href.endsWith(ending));
}

/** What axe finds against WCAG 2.2 AA. */
export async function violations(page) {
  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
  const found = await page.evaluate((tags) => window.axe.run({ runOnly: tags, preload: false }), runOnly);
  return found.violations.map(({ id, nodes }) => `${page.url()} ${id} (${nodes.length}): ${nodes[0].html} ${nodes[0].failureSummary}`);
}

export const sidewaysScroll = (page) => page.evaluate(() => document.documentElement.scrollWidth - 390);
