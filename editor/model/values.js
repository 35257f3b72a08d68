// Values come from the server in one plain form. Files hold them in many, some of which read better.
import {tidy} from '../base/text.js';

/** @import {Field, Type, Value} from './protocol.js' */
/** @typedef {Record<string, Type>} Types */

const TURNS = {deg: 1 / 360, rad: 1 / (2 * Math.PI)};
const SECONDS = {ms: 0.001, s: 1, m: 60, h: 3600};

/** @param {Value} value @returns {value is Record<string, Value>} */
export const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {Value} a @param {Value} b */
export const areEqual = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * A key such as `constructor` is the game's, and never JavaScript's.
 * @param {Value} value
 * @param {string | number} key
 */
export const partOf = (value, key) =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? value[key] : undefined;

/** @param {string} name @returns {string} as the engine compares keys */
export const fold = (name) =>
  name
    .toLowerCase()
    .replace(/::|[-_]/g, '')
    .replace(/(.)component$/, '$1');

/** @param {Value} map @param {string[]} names @returns {string | undefined} how the map spells one of them */
export const findKey = (map, ...names) =>
  Object.keys(isMap(map) ? map : {}).find((key) => names.some((name) => fold(name) === fold(key)));

/** @param {number[]} color */
export function toHex(color) {
  const channels = color[3] === 1 ? color.slice(0, 3) : color;
  const byte = (/** @type {number} */ channel) => Math.round(Math.max(0, Math.min(1, channel)) * 255);
  return `#${channels.map((channel) => byte(channel).toString(16).padStart(2, '0')).join('')}`;
}

/** @param {string} text @returns {number[] | undefined} */
export function fromHex(text) {
  const digits = /^#?([\da-f]{6}(?:[\da-f]{2})?)$/i.exec(text)?.[1].padEnd(8, 'f');
  return digits?.match(/../g)?.map((pair) => parseInt(pair, 16) / 255);
}

/** @param {Value} text @param {Record<string, number>} units @returns {number | undefined} */
function withUnit(text, units) {
  const [, number, unit] = /^(-?[\d.]+) ?([a-z]+)$/.exec(String(text)) ?? [];
  return unit && Object.hasOwn(units, unit) && Number.isFinite(+number) ? +number * units[unit] : undefined;
}

/** @param {Value} text such as `90deg` */
export const toTurns = (text) => withUnit(text, TURNS);

/** @param {Value} text such as `250ms` */
export const toSeconds = (text) => withUnit(text, SECONDS);

/** @param {Field} field @param {Types} types @returns {Value} what a new one starts as */
export function firstValue(field, types) {
  const type = types[field.type];
  const {fields = [], values = []} = type;
  const [least, most] = field.range ?? [];
  const given = field.default;
  switch (type.kind) {
    case 'signed':
    case 'unsigned':
    case 'real':
    case 'angle':
    case 'duration': {
      const value = given ?? 0;
      // A size that may not be zero is of more use as 1 than as the least that it may be.
      return Math.min(value < (least ?? value) ? Math.max(least ?? 0, 1) : value, most ?? Infinity);
    }
    case 'struct':
      return Object.fromEntries(
        fields.map((member) => [
          member.name,
          firstValue({...member, default: partOf(given, member.name) ?? member.default}, types),
        ]),
      );
    case 'choice':
      return given ?? {[fields[0].name]: firstValue({...fields[0], default: undefined}, types)};
    case 'vector':
      return given ?? fields.map(() => 0);
    case 'color':
      return given ?? [1, 1, 1, 1];
    case 'enum':
      return given ?? values[0];
    case 'bool':
      return given ?? false;
    case 'list':
      return given ?? [];
    case 'map':
      return given ?? {};
    case 'entity':
    case 'optional':
    case 'opaque':
      return given ?? null;
    default:
      return given ?? '';
  }
}

/**
 * @param {Value} value in the plain form
 * @param {Type} type
 * @param {Types} types
 * @param {Value} [usual] its default, which need not be written
 * @returns {Value} as a person would write it
 */
export function toWritten(value, type, types, usual) {
  const item = (/** @type {Value} */ each) => toWritten(each, types[type.element ?? ''], types);
  if (value === null || value === undefined) return null;
  if (typeof value === 'string') return value;
  switch (type.kind) {
    case 'real':
    case 'duration':
      return tidy(value);
    case 'angle':
      return value ? `${Number((value * 360).toFixed(3))}deg` : 0;

    case 'color':
      return fromHex(toHex(value))?.every((channel, index) => Math.abs(channel - value[index]) < 1e-5)
        ? toHex(value)
        : value.map(tidy);
    case 'vector': {
      // Most games are flat, and their files leave z out.
      const isFlat =
        value.length === 3 &&
        value[2] === 0 &&
        usual?.[2] === 0 &&
        type.element &&
        types[type.element].kind !== 'angle';
      return (isFlat ? value.slice(0, 2) : value).map(item);
    }
    case 'optional':
      return item(value);
    case 'list':
      return value.map(item);
    case 'map':
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, item(each)]));
    case 'struct':
    case 'choice':
      return Object.fromEntries(
        (type.fields ?? [])
          .filter(({name}) => Object.hasOwn(value, name))
          .filter((field) => type.kind === 'choice' || !areEqual(value[field.name], field.default))
          .map((field) => [field.name, toWritten(value[field.name], types[field.type], types, field.default)]),
      );
    default:
      return value;
  }
}

/**
 * Reads one level of what a file holds, so the parts of a list or a struct stay as they are written.
 * @param {Value} written
 * @param {Type} type
 * @param {Types} types
 * @param {Value} [usual] its default
 * @returns {Value} undefined if the type's control cannot show it, as with a parameter or an expression
 */
export function fromWritten(written, type, types, usual) {
  const when = (/** @type {boolean} */ fits) => (fits ? written : undefined);
  const isNumber = typeof written === 'number',
    isText = typeof written === 'string';
  switch (type.kind) {
    case 'signed':
    case 'unsigned':
    case 'real':
      return when(isNumber);
    case 'angle':
      return isNumber ? written : toTurns(written);
    case 'duration':
      return isNumber ? written : toSeconds(written);
    case 'bool':
      if (/^(true|yes|on|false|no|off)$/i.test(written)) return /^(true|yes|on)$/i.test(written);
      return undefined;
    case 'enum':
      return isText ? type.values?.find((name) => fold(name) === fold(written)) : undefined;
    case 'color':
      return isText && written.startsWith('#') ? fromHex(written) : undefined;
    case 'vector': {
      if (!Array.isArray(written) || written.length > (type.fields?.length ?? 0)) return undefined;
      const parts = (type.fields ?? []).map((_, index) =>
        fromWritten(written[index] ?? usual?.[index] ?? 0, types[type.element ?? ''], types),
      );
      return parts.includes(undefined) ? undefined : parts;
    }
    case 'list':
      return when(Array.isArray(written));
    case 'map':
    case 'struct':
    case 'step':
      return written === null ? {} : when(isMap(written));
    case 'choice':
      return when(isMap(written) && !!type.fields?.some(({name}) => name in written));
    case 'string':
    case 'asset':
    case 'blueprint':
      return isText || isNumber ? String(written) : undefined;
    case 'entity':
      return when(isText || written === null);
    default:
      return written;
  }
}
