// Compiles every Markdown file below a folder as MDX, and fails if text has become an expression or an import.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from '@mdx-js/mdx';

const refuseCode = () => function visit(node) {
  if (/^mdx(jsEsm|.*Expression)$/.test(node.type) && !/^\/\*.*\*\/$/s.test(node.value)) throw new Error(`code: ${node.value}`);
  node.children?.forEach((child) => visit(child));
};

const [folder] = process.argv.slice(2);
const names = readdirSync(folder, { recursive: true }).filter((name) => /\.mdx?$/.test(name));
for (const name of names) {
  const value = readFileSync(join(folder, name), 'utf8').replace(/^---\n.*?\n---\n/s, '');
  await compile({ path: name, value }, { format: 'mdx', remarkPlugins: [refuseCode] });
}
process.exitCode = names.length ? 0 : 1;
