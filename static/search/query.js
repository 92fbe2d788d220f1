// Answers a query: as a dotted path where it is one, and otherwise by names, near misses and descriptions.
/* global fieldsOf */
/* exported search */

/**
 * @typedef {object} Hit
 * @property {string} sort
 * @property {string} title
 * @property {string} place
 * @property {string} href
 * @property {string} text
 * @property {string} [completion] The query that goes on from this hit.
 */

const MOST_HITS = 20;

/** Whether `a` becomes `b` by at most this many insertions, removals, replacements or swaps. @returns {boolean} */
function isNear(/** @type {string} */ a, /** @type {string} */ b, edits = a.length >= 8 ? 2 : Number(a.length >= 4), from = 0, to = 0) {
  if (Math.abs(a.length - from - (b.length - to)) > edits) return false;
  while (from < a.length && a[from] === b[to]) {
    from += 1;
    to += 1;
  }
  if (from >= a.length && to >= b.length) return true;
  if (!edits) return false;
  const isSwap = a[from] === b[to + 1] && a[from + 1] === b[to];
  const left = edits - 1;
  return (isSwap && isNear(a, b, left, from + 2, to + 2)) || isNear(a, b, left, from + 1, to + 1) || isNear(a, b, left, from + 1, to) || isNear(a, b, left, from, to + 1);
}

// This runs for thousands of texts on every keystroke, where a callback for each would be felt.
function hasAll(/** @type {string} */ text, /** @type {string[]} */ words) {
  for (const word of words) if (!text.includes(word)) return false;
  return true;
}

/** How well a name answers a word: 0 for not at all. @param {string} word @param {string} name */
function closeness(word, name) {
  if (name === word) return 1000;
  const at = name.indexOf(word);
  if (at >= 0) return (at ? 450 : 700) - Math.min(name.length - word.length, 40);
  if (isNear(word, name)) return isNear(word, name, 1) ? 560 : 380;
  // After one edit, the two still share one of their first two letters.
  const mayStart = word.length >= 6 && name.length > word.length && (name[0] === word[0] || name[1] === word[1] || name[0] === word[1] || name[1] === word[0]);
  return mayStart && isNear(word, name.slice(0, word.length), 1) ? 300 : 0;
}

/** @param {SearchIndex} index @param {Item} item @returns {Hit} */
function hitFor(index, item) {
  const goesOn = item.sort === 'kind' || item.sort === 'type';
  const place = item.type ? `${item.place} · ${item.type}` : item.place;
  return { sort: item.sort, title: item.title, place, href: item.href, text: index.texts[item.text], completion: goesOn ? `${item.title}.` : undefined };
}

/** The items that answer a word, the best first. @param {Item[]} items @param {string} word */
function best(items, word) {
  const score = (/** @type {Item} */ item) => Math.max(closeness(word, item.lower), item.names.includes(word) ? 1000 : 0);
  const scored = items.map((item) => ({ item, score: word ? score(item) : 1 })).filter((entry) => entry.score);
  return scored.sort((a, b) => b.score - a.score);
}

/**
 * Walks the steps from a type, and offers the fields that the last one could mean.
 * @param {SearchIndex} index @param {Item} start @param {string[]} steps @param {number} least How close each step has to be.
 * @returns {Hit[]}
 */
function walk(index, start, steps, least) {
  /** @type {Item[]} */
  const path = [];
  for (const step of steps.slice(0, -1)) {
    const [next] = best(fieldsOf(path.at(-1) ?? start), step);
    if (!next || next.score < least) return [];
    path.push(next.item);
  }
  const own = start.rows.find((row) => row.key);
  const base = own ? own.href.slice(0, own.href.length - (own.key ?? '').length) : `${start.href.split('#')[0]}#${start.anchor}.`;
  return best(fieldsOf(path.at(-1) ?? start), steps.at(-1) ?? '').map(({ item }) => {
    const above = [start, ...path].map(({ title }) => title).join('.');
    const href = base + [...path, item].map(({ key }) => key).join('.');
    const completion = `${above}.${item.title}${item.opens || item.rows.length ? '.' : ''}`;
    return { ...hitFor(index, item), place: `${above} ${start.place} · ${item.type}`, href, completion };
  });
}

/** `deploy.spec.str` starts from a type. `spec.template` starts from this page's type, or from any kind. */
function byPath(/** @type {SearchIndex} */ index, /** @type {string} */ query, /** @type {string | undefined} */ here) {
  const steps = query.replace(/\[[^\]]*\]/g, '').replace(/^\./, '').split('.');
  const named = best(index.types, steps[0]).filter(({ score }) => score === 1000 || score === 560).slice(0, 6);
  const fromType = (/** @type {boolean} */ exact) => named.filter(({ score }) => (score === 1000) === exact).flatMap(({ item }) => walk(index, item, steps.slice(1), 1));
  const hits = steps.length > 1 ? fromType(true) : [];
  const starts = new Set([...index.types.filter(({ anchor }) => anchor === here), ...index.types.filter(({ rank }) => rank >= 90)]);
  for (const start of hits.length ? [] : starts) {
    if (hits.length < MOST_HITS) hits.push(...walk(index, start, steps, 1000));
  }
  return hits.length || steps.length < 2 ? hits : fromType(false);
}

/** @param {SearchIndex} index @param {string} query */
function byWords(index, query) {
  /** @type {Map<Item, number>} */
  const scores = new Map();
  /** @param {Item[]} items The best first. @param {number} score */
  const offer = (items, score) => {
    for (const item of items.slice(0, MOST_HITS)) scores.set(item, Math.max(scores.get(item) ?? 0, score + item.rank));
  };
  const words = query.split(/\s+/);
  const joined = words.join('');
  /** @type {{items: Item[], score: number, total: number}[]} The best so far, in order. One letter is in most names. */
  const named = [];
  for (const { name, items } of index.names) {
    const score = words.length > 1 ? Math.max(closeness(query, name), closeness(joined, name) - 5) : closeness(query, name);
    if (!score || score + items[0].rank <= (named[MOST_HITS - 1]?.total ?? -Infinity)) continue;
    named.push({ items, score, total: score + items[0].rank });
    named.sort((a, b) => b.total - a.total).splice(MOST_HITS);
  }
  named.forEach(({ items, score }) => offer(items, score));

  if (words.length > 1) {
    // "GET /pets", "list pods", "container image": one word names the item, and the others may say where it lives.
    const telling = words.filter((word) => word.length > 2 || (word.length > 1 && index.byName.has(word)));
    for (const position of new Set(telling.flatMap((word) => index.inNames.find(word)))) {
      const { name, items } = index.names[position];
      const rest = words.filter((word) => !name.includes(word));
      const lives = (/** @type {Item} */ item) => hasAll((item.lowerPlace ??= item.place.toLowerCase()), rest);
      const isWhole = words.includes(name);
      if (isWhole || !rest.length || items[0].sort === 'operation') offer(items.filter(lives), (isWhole ? 640 : 520) - Math.min(name.length - joined.length, 60) / 2);
    }
  }
  if (scores.size < MOST_HITS && query.length >= 3) {
    const longest = words.reduce((a, b) => (b.length > a.length ? b : a));
    let found = 0;
    for (const position of index.inTexts.find(longest)) {
      const text = index.inTexts.texts[position];
      if (!hasAll(text, words)) continue;
      offer(index.byText[position].slice(0, 3), text.includes(query) ? 180 : 100);
      if ((found += 1) === 200) break;
    }
  }
  return [...scores].sort((a, b) => b[1] - a[1]).slice(0, MOST_HITS).map(([item]) => hitFor(index, item));
}

/** @param {SearchIndex} index @param {string} typed @param {string} [here] The anchor of this page's type. @returns {Hit[]} */
function search(index, typed, here) {
  const query = typed.trim().toLowerCase().slice(0, 200);
  if (!query) return [];
  const asPath = /^[^\s/]*\.[^\s/]*$/.test(query) && !index.byName.has(query) ? byPath(index, query, here) : [];
  return asPath.length ? asPath.slice(0, 5 * MOST_HITS) : byWords(index, query);
}
