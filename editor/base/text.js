// Words and numbers for people.

/** @param {number} value @returns {number} without the noise that sums of floats leave */
export const tidy = (value) => (Number.isInteger(value) ? value + 0 : Number(Number(value.toPrecision(7)).toFixed(7)));

/** @param {number} count @param {string} one @param {string} [many] */
export const plural = (count, one, many = `${one}s`) => `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** @param {string} name such as `dead-zone` or `maxSpeed` @returns {string} `Dead zone`, `Max speed` */
export function caption(name) {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_:]+/g, ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf('/') + 1);

/**
 * @param {string} name of a file, or of a catalogue's entry as `file#entry`
 * @returns {string} its last part
 */
export const shortName = (name) => baseName(name).replace(/^.*#/, '');

/** @param {string} path */
export const stem = (path) => baseName(path).replace(/\.[^.]*$/, '');

/** @param {string} text @param {string} query @returns {number} lower is better, and -1 is no match */
function mismatch(text, query) {
  const found = text.indexOf(query);
  if (found === 0) return text.length === query.length ? 0 : 1;
  if (found > 0) return /\w/.test(text[found - 1]) ? 3 : 2;
  return query.split(/\s+/).every((word) => text.includes(word)) ? 4 : -1;
}

/**
 * @template T
 * @param {T[]} items
 * @param {string} query
 * @param {(item: T) => string} textOf
 * @returns {T[]} those that hold every word of the query, the best first
 */
export function matching(items, query, textOf) {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return items;
  return items
    .map((item) => ({item, cost: mismatch(textOf(item).toLowerCase(), wanted)}))
    .filter(({cost}) => cost >= 0)
    .sort((a, b) => a.cost - b.cost)
    .map(({item}) => item);
}

/**
 * Works out what is typed into a number's field, such as `3 * (1.5 + 2)`.
 * @param {string} text
 * @returns {number} NaN if it is no sum
 */
export function calculate(text) {
  const tokens = text.match(/0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\S/gi) ?? [];
  let next = 0;
  /** @param {string} token */
  const take = (token) => tokens[next] === token && ++next > 0;
  /** @returns {number} */
  const factor = () => {
    if (take('-')) return -factor();
    if (take('+')) return factor();
    if (!take('(')) return Number(tokens[next++]);
    const inner = sum();
    return take(')') ? inner : NaN;
  };
  const product = () => {
    for (let value = factor(); ;) {
      if (take('*')) value *= factor();
      else if (take('/')) value /= factor();
      else return value;
    }
  };
  const sum = () => {
    for (let value = product(); ;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  };
  const result = sum();
  return next === tokens.length && Number.isFinite(result) ? result : NaN;
}
