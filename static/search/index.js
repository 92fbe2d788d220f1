// The search index, which src/search.rs writes, unpacked.
/* exported SearchIndex, summaryOf, fieldsOf */
'use strict';

/**
 * @typedef {[name: string, id: string, depth: number, type: string, flags: number, text: number, opens: number]} RowData
 * @typedef {[sort: string, title: string, href: string, place: string, text: number, rank: number, names: string[],
 *   anchor: string, rows: RowData[]]} ItemData
 *
 * @typedef {object} Item A type, an operation, a page or a field.
 * @property {string} sort
 * @property {string} title
 * @property {string} lower The title in lower case.
 * @property {string[]} names Its short names, id and path, in lower case.
 * @property {string} href
 * @property {string} place Where it lives.
 * @property {number} text The position of its description.
 * @property {number} rank From 0 to 100.
 * @property {Item[]} rows What is directly inside it.
 * @property {string} [lowerPlace] Its place in lower case, once that has been needed.
 * @property {string} [anchor]
 * @property {string} [type] A field's type, in words.
 * @property {string} [key] A field's step in a permalink.
 * @property {number} [flags]
 * @property {Item} [opens] The type that a field holds.
 */

const ROW = { required: 1, notAField: 2, deprecated: 4 };

/** Finds the texts that hold a word. As a word is typed, only those that held its start are looked at again. */
class Finder {
  /** @param {string[]} texts In lower case. */
  constructor(texts) {
    this.texts = texts;
    /** @type {Map<string, number[]>} */
    this.found = new Map([['', [...texts.keys()]]]);
  }

  /** Their positions. @param {string} word */
  find(word) {
    let known = word;
    while (!this.found.has(known)) known = known.slice(0, -1);
    const candidates = this.found.get(known) ?? [];
    const positions = known === word ? candidates : candidates.filter((position) => this.texts[position].includes(word));
    this.found.set(word, positions);
    return positions;
  }
}

class SearchIndex {
  /** @param {{texts: string[], items: ItemData[]}} data */
  constructor({ texts, items }) {
    this.texts = texts;
    this.inTexts = new Finder(texts.map((text) => text.toLowerCase()));
    /** @type {Item[]} Everything but fields. */
    this.entries = items.map(([sort, title, href, place, text, rank, names, anchor]) => {
      return { sort, title, lower: title.toLowerCase(), names: names.map((name) => name.toLowerCase()), href, place, text, rank, anchor, rows: [] };
    });
    this.types = this.entries.filter(({ sort }) => sort === 'kind' || sort === 'type').sort((a, b) => b.rank - a.rank);
    /** @type {[Item, Item][]} */
    const fields = [];
    items.forEach((data, position) => this.unpackRows(this.entries[position], data[8], fields));
    const distances = this.distancesFromKinds();
    for (const [field, owner] of fields) {
      const distance = distances.get(owner) ?? (owner.sort === 'type' ? 3 : 5);
      field.rank += owner.rank / 4 - 2 * Math.min(distance, 6) - ((field.flags ?? 0) & ROW.deprecated ? 8 : 0);
    }
    /** @type {Map<string, Item[]>} Many items share a name, and a query is tried on each name once. */
    this.byName = new Map();
    /** @type {Item[][]} By the position of the description. */
    this.byText = texts.map(() => []);
    for (const item of [...this.entries.filter(({ sort }) => sort !== 'parameters'), ...fields.map(([field]) => field)]) {
      for (const name of new Set([item.lower, ...item.names])) this.byName.get(name)?.push(item) ?? this.byName.set(name, [item]);
      this.byText[item.text].push(item);
    }
    for (const same of [...this.byName.values(), ...this.byText]) same.sort((a, b) => b.rank - a.rank);
    this.names = [...this.byName].map(([name, same]) => ({ name, items: same }));
    this.inNames = new Finder([...this.byName.keys()]);
  }

  /** @param {Item} owner @param {RowData[]} rows @param {[Item, Item][]} fields */
  unpackRows(owner, rows, fields) {
    const file = owner.href.split('#')[0];
    const above = [owner];
    for (const [title, id, depth, type, flags, text, opens] of rows) {
      above.length = depth + 1;
      const path = above.filter((item) => item === owner || item.key).map((item) => item.title);
      const place = `${path.join('.')} ${owner.sort === 'operation' ? '' : owner.place}`.trim();
      const key = flags & ROW.notAField ? undefined : id.slice(id.lastIndexOf('.') + 1).replace(/~~\d+$/, '');
      /** @type {Item} */
      const row = { sort: 'field', title, lower: title.toLowerCase(), names: [], href: `${file}#${id}`, place, text, rank: 14 - depth, rows: [], type, key, flags, opens: this.entries[opens] };
      above[depth].rows.push(row);
      above.push(row);
      if (key) fields.push([row, owner]);
    }
  }

  /** How many fields lie between each type and the nearest current kind. */
  distancesFromKinds() {
    const distances = new Map(this.types.filter(({ rank }) => rank >= 90).map((kind) => [kind, 0]));
    for (const [type, distance] of distances) {
      const rows = [...type.rows];
      for (const row of rows) {
        rows.push(...row.rows);
        // What a status holds is read, and most people search for what they write.
        if (row.opens && !distances.has(row.opens)) distances.set(row.opens, distance + (row.title === 'status' ? 3 : 1));
      }
    }
    return distances;
  }
}

/** The fields directly inside a type or a field, those of its alternatives included, each name once. @param {Item} holder */
function fieldsOf(holder) {
  /** @type {Map<string, Item>} */
  const fields = new Map();
  const holders = new Set([holder]);
  for (const next of holders) {
    if (next.opens) holders.add(next.opens);
    for (const row of next.rows) {
      if (!row.key) holders.add(row);
      else if (!fields.has(row.title)) fields.set(row.title, row);
    }
  }
  return [...fields.values()];
}

/** The first sentence of a description, on one line. @param {string} text */
function summaryOf(text) {
  const paragraph = text.slice(0, 600).trim().split(/\n\s*\n/)[0];
  const plain = paragraph.replace(/[\s\p{Cc}]+/gu, ' ').replace(/\[([^\]]+)\]\((?:http|#|\/)[^)]*\)/g, '$1').replace(/`|\*\*/g, '');
  return plain.match(/^.*?(?<!e\.g|i\.e)\.(?= |$)/)?.[0] ?? plain;
}
