// A manifest with every field of a type, each with its type and first sentence as a comment.
/* global element, fieldsOf, summaryOf, ROW */
/* exported skeletonOf */

const MOST_SKELETON_LINES = 8000;

/** @param {string} type */
function placeholderFor(type) {
  const plain = type.match(/\(([a-z ]+)\)$/)?.[1] ?? type;
  if (/^(integer|number)/.test(plain)) return '0';
  if (plain.startsWith('boolean')) return 'false';
  if (plain.startsWith('array')) return '[]';
  return plain.startsWith('string') ? '""' : '{}';
}

/** @param {SearchIndex} index @param {string} anchor */
function skeletonOf(index, anchor) {
  const code = document.createDocumentFragment();
  const root = index.types.find((type) => type.anchor === anchor);
  if (!root) return code;
  const token = (/** @type {string} */ name, /** @type {string} */ text) => element('span', { class: name }, text);
  /** @type {Record<string, string>} */
  const identity = root.sort === 'kind' ? { apiVersion: root.place.replace(/^core\//, ''), kind: root.title } : {};
  let lines = 0;

  /** @param {Item[]} fields @param {string} first What starts the first line. @param {Item[]} open The types above. */
  const write = (fields, first, open) => {
    const margin = ' '.repeat(first.length);
    fields.forEach((field, position) => {
      lines += 1;
      if (lines > MOST_SKELETON_LINES) return;
      const containers = (field.type ?? '').match(/^(?:\[\]|map\[string\]|array of |map of )*/)?.[0] ?? '';
      const levels = containers.match(/\[\]|array|map/g) ?? [];
      const isRecursive = field.opens !== undefined && open.includes(field.opens);
      const inside = isRecursive ? [] : fieldsOf(field);
      const own = open.length === 1 && Object.hasOwn(identity, field.title) ? JSON.stringify(identity[field.title]) : '';
      const leaf = levels.length ? (levels[0] === 'map' ? '{}' : '[]') : own || placeholderFor(field.type ?? '');
      const marks = [field.type, (field.flags ?? 0) & ROW.required ? 'required' : '', isRecursive ? 'as above' : ''].filter(Boolean);
      const comment = `# ${marks.join(', ').replace(/[\s\p{Cc}]+/gu, ' ')}. ${summaryOf(index.texts[field.text])}`.trim();
      const isBare = /^[a-z_$][\w$./-]*$/i.test(field.title) && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(field.title);
      code.append(position ? margin : first, token('k', isBare ? field.title : JSON.stringify(field.title)), inside.length ? ':  ' : `: ${leaf}  `, token('c', comment), '\n');
      if (!inside.length) return;
      let start = `${margin}  `;
      for (const level of levels) {
        if (level === 'map') code.append(start, token('k', 'key'), ':\n');
        start = level === 'map' ? ' '.repeat(start.length + 2) : `${start}- `;
      }
      write(inside, start, [...open, field.opens ?? field]);
    });
  };
  write(fieldsOf(root), '', [root]);
  if (lines > MOST_SKELETON_LINES) code.append(token('c', '# There is more; open the fields on the page to see it.'));
  return code;
}
