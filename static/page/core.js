// What the other scripts share. They are plain scripts, because modules do not load from file://.
/* exported apiref, html, element, button, all, loadScript, loadData, recall, remember, announce, copy, whenSeen */
'use strict';

const html = document.documentElement;

/** Data files call `receive`, and the search script adds what it offers. */
const apiref = {
  /** @type {Map<string, unknown>} */
  data: new Map(),
  /** @param {string} name @param {unknown} value */
  receive(name, value) {
    this.data.set(name, value);
  },
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children Strings are text, never markup.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} label @param {(pressed: HTMLButtonElement) => unknown} act @param {Record<string, string>} attributes */
function button(label, act, attributes = {}) {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', () => act(made));
  return made;
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @type {Map<string, Promise<void>>} */
const scripts = new Map();

/** Runs a script once. One that failed is tried again when it is next asked for. @param {string} url */
function loadScript(url) {
  const loading =
    scripts.get(url) ??
    new Promise((resolve, reject) => {
      const script = element('script', { src: url });
      script.addEventListener('load', () => resolve(undefined));
      script.addEventListener('error', () => {
        scripts.delete(url);
        reject(new Error(`${url} could not be loaded`));
      });
      document.head.append(script);
    });
  scripts.set(url, loading);
  return loading;
}

/** @param {string} name @param {string} url @returns {Promise<any>} */
async function loadData(name, url = `data/${name}.js`) {
  await loadScript(url);
  return apiref.data.get(name);
}

/** @param {'localStorage' | 'sessionStorage'} store @param {string} key */
function recall(store, key) {
  try {
    return window[store].getItem(`apiref:${key}`);
  } catch {
    return null;
  }
}

/** @param {'localStorage' | 'sessionStorage'} store @param {string} key @param {string | null} value */
function remember(store, key, value) {
  try {
    if (value === null) window[store].removeItem(`apiref:${key}`);
    else window[store].setItem(`apiref:${key}`, value);
  } catch {
    // Where storage is blocked, the choice lasts as long as the page.
  }
}

const toast = document.body.appendChild(element('p', { class: 'toast', role: 'status' }));
let toastTimer = 0;

/** Says something briefly, to the eye and to screen readers. @param {string} message */
function announce(message, milliseconds = 1800) {
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toast.textContent = ''), milliseconds);
}

/** @param {string} text @param {string} what */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    announce(`${what} copied`);
  } catch {
    // Browsers keep the clipboard from pages that are served over plain HTTP.
    window.prompt(`${what} to copy`, text);
  }
}

/**
 * Prepares elements as they come near the screen, so that a page with thousands opens as fast as one with few.
 * @param {string} selector
 * @param {(seen: HTMLElement) => void} prepare
 * @returns {(within: ParentNode) => void} Does the same for elements that are added later.
 */
function whenSeen(selector, prepare) {
  const observer = new IntersectionObserver(
    (changes) => {
      for (const { target } of changes.filter((change) => change.isIntersecting)) {
        observer.unobserve(target);
        prepare(/** @type {HTMLElement} */ (target));
      }
    },
    { rootMargin: '100% 0px' },
  );
  /** @param {ParentNode} within */
  const watch = (within) => all(selector, within).forEach((found) => observer.observe(found));
  watch(document);
  return watch;
}
