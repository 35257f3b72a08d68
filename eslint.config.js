import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'srcdoc'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', {code: 120}],
      'max-lines': ['error', 400],
      'max-lines-per-function': ['error', 70],
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-restricted-properties': ['error', ...markup.map((property) => ({property, message: 'Show it as text.'}))],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {files: ['editor/**'], languageOptions: {globals: globals.browser}},
  {files: ['tests/**'], languageOptions: {globals: {...globals.node, ...globals.browser}}},
];
