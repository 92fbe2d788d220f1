import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target', 'fuzz/target', 'site/public', 'public'] },
  js.configs.recommended,
  { files: ['static/**/*.js'], languageOptions: { sourceType: 'script', globals: globals.browser } },
  // Tests run in Node, and hand functions to the browser.
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
