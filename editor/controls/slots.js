// A slot is a place that holds a value of a type. Controls read and change slots, and need not know where those are.
import {caption} from '../base/text.js';
import {areEqual, findKey, firstValue, fromWritten, isMap, partOf, toWritten} from '../model/values.js';

/** @import {Edit, Field, Path, Type, Value} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Types} from '../model/values.js' */
/** @import {Form} from './form.js' */
/** @typedef {{session: Session, form: Form, types: Types}} Context */
/** @typedef {(old: Value) => Value} Update */

/** The types that a value of no declared type is shown as. @type {Types} */
export const LOOSE_TYPES = {
  '?': {kind: 'any'},
  '?bool': {kind: 'bool'},
  '?number': {kind: 'real'},
  '?text': {kind: 'string'},
  '?list': {kind: 'list', element: '?'},
  '?map': {kind: 'map', element: '?'},
};

/** @param {Value} whole @param {string | number} key @param {Value} part */
const withPart = (whole, key, part) => (Array.isArray(whole) ? whole.with(Number(key), part) : {...whole, [key]: part});

/** @param {Value} whole @param {string | number} key */
const without = (whole, key) =>
  Array.isArray(whole)
    ? whole.toSpliced(Number(key), 1)
    : Object.fromEntries(Object.entries(whole).filter(([name]) => name !== key));

export class Slot {
  /** Whether it shows a default, with nothing written for it. */
  isUnset = false;
  /** Whether its structs show only the fields that are written. */
  isSparse = false;
  /** Whether dragging a control shows in the picture before it is done. */
  canPreview = false;

  /**
   * @param {Context} context
   * @param {string} id which stays the same when the form is made again
   * @param {Field} field
   * @param {Value[]} values one for each of the things that are selected
   * @param {(values: Value[], isPreview: boolean) => Promise<unknown>} write
   */
  constructor(context, id, field, values, write) {
    this.context = context;
    this.id = id;
    this.field = field;
    this.values = values;
    this.write = write;
    this.label = field.display_name ?? caption(field.name);
    /** For a screen reader, with what it is part of. */
    this.name = this.label;
  }

  /** @returns {Type} */
  get type() {
    return this.context.types[this.field.type];
  }

  get value() {
    return this.values[0];
  }

  get isMixed() {
    return this.values.some((value) => !areEqual(value, this.value));
  }

  get isReadOnly() {
    return this.field.can_edit === false;
  }

  /** @param {Update} update @param {boolean} [isPreview] */
  change(update, isPreview = false) {
    const values = this.values.map(update);
    // Another edit may come before the form shows this one.
    if (!isPreview) this.values = values;
    return this.context.session.turns.amend(() => this.write(values, isPreview));
  }

  /** @param {Value} value */
  set(value) {
    return this.change(() => value);
  }

  /** @param {string | number} key @param {Field} field @returns {Slot} */
  part(key, field) {
    const values = this.values.map((value) => partOf(value, key));
    const part = new Slot(this.context, `${this.id}.${key}`, this.inherit(field), values, (parts, isPreview) => {
      let next = 0;
      return this.change((whole) => withPart(whole, key, parts[next++]), isPreview);
    });
    return this.adopt(part);
  }

  /** @param {string} type @returns {Slot} the same place, seen as another type */
  as(type) {
    const other = new Slot(this.context, this.id, {...this.field, type}, this.values, (values, isPreview) => {
      let next = 0;
      return this.change(() => values[next++], isPreview);
    });
    return Object.assign(other, {label: this.label, name: this.name, canPreview: this.canPreview});
  }

  /**
   * Adds to a list, a map or a struct.
   * @param {string | number} key
   * @param {Field} _field
   * @param {Value} value
   */
  insert(key, _field, value) {
    return this.#reshape((whole) =>
      Array.isArray(whole) ? whole.toSpliced(Number(key), 0, value) : {...whole, [key]: value},
    );
  }

  /** @param {string | number} key */
  remove(key) {
    return this.#reshape((whole) => without(whole, key));
  }

  /** @param {string} key @param {string} name */
  rename(key, name) {
    return this.#reshape((whole) =>
      Object.fromEntries(Object.entries(whole).map(([each, value]) => [each === key ? name : each, value])),
    );
  }

  /** @param {number} from @param {number} to */
  move(from, to) {
    return this.#reshape((list) => without(list, from).toSpliced(to, 0, list[from]));
  }

  /** @returns {HTMLElement | null} what says where the value comes from */
  origin() {
    return null;
  }

  /** @protected @param {Field} field of a part, which this one's range binds too */
  inherit(field) {
    return {...field, range: field.range ?? this.field.range, can_edit: !this.isReadOnly && field.can_edit};
  }

  /** @protected @param {Slot} part */
  adopt(part) {
    part.name = `${this.name} ${part.label}`;
    part.canPreview = this.canPreview;
    part.isSparse ||= this.isSparse;
    return part;
  }

  /** @param {Update} update which moves the rows of its parts */
  #reshape(update) {
    this.context.session.turns.disturb();
    return this.change(update);
  }
}

/** A place in a document, which keeps all that is not changed as it is written. */
export class WrittenSlot extends Slot {
  /**
   * @param {Context} context
   * @param {Field} field
   * @param {Value} written undefined if nothing is
   * @param {Path} path
   * @param {(edits: Edit[]) => Promise<unknown>} send
   */
  constructor(context, field, written, path, send) {
    const {types} = context,
      {forms} = types[field.type];
    const form =
      Array.isArray(written) || (written === undefined && forms?.list) ? 'list' : isMap(written) ? 'map' : 'other';
    const type = forms ? (forms[form] ?? '?') : field.type;
    const isGroup = ['struct', 'map'].includes(types[type].kind);
    const value =
      written !== undefined
        ? fromWritten(written, types[type], types, field.default)
        : isGroup
          ? {}
          : firstValue({...field, type}, types);
    super(
      context,
      JSON.stringify(path),
      {...field, type: value === undefined ? '?' : type},
      [value === undefined ? written : value],
      ([changed]) => this.#replace(changed),
    );
    this.written = written;
    this.path = path;
    this.send = send;
    this.isUnset = written === undefined;
    this.isSparse = !!this.type.isSparse;
  }

  /** @override @param {string | number} key @param {Field} field @returns {Slot} */
  part(key, field) {
    if (['vector', 'color'].includes(this.type.kind) || this.#isDefaultList) return super.part(key, field);
    const spelt = this.#spelling(key),
      usual = partOf(this.field.default, field.name) ?? field.default;
    return this.adopt(
      new WrittenSlot(
        this.context,
        {...this.inherit(field), default: usual},
        partOf(this.written, spelt),
        [...this.path, spelt],
        this.send,
      ),
    );
  }

  /** @override @param {string} type @returns {Slot} */
  as(type) {
    const other = new WrittenSlot(this.context, {...this.field, type}, this.written, this.path, this.send);
    return Object.assign(other, {label: this.label, name: this.name, isSparse: this.isSparse || other.isSparse});
  }

  /** @override @param {string | number} key @param {Field} field @param {Value} given */
  insert(key, field, given) {
    const {types} = this.context,
      {path, written} = this;
    const value = toWritten(given, types[field.type], types);
    if (typeof key === 'string') return this.send([{op: 'set', path: [...path, key], value}]);
    return this.send([
      written ? {op: 'insert', path: [...path, key], value} : {op: 'set', path, value: [...this.value, value]},
    ]);
  }

  /** @override @param {string | number} key */
  remove(key) {
    return this.#isDefaultList
      ? super.remove(key)
      : this.send([{op: 'remove', path: [...this.path, this.#spelling(key)]}]);
  }

  /** @override @param {string} key @param {string} name */
  rename(key, name) {
    return this.send([{op: 'rename', path: [...this.path, key], value: name}]);
  }

  /** @override @param {number} from @param {number} to */
  move(from, to) {
    if (this.#isDefaultList) return super.move(from, to);
    return this.send([
      {op: 'remove', path: [...this.path, from]},
      {op: 'insert', path: [...this.path, to], value: this.written[from]},
    ]);
  }

  /**
   * Emptying a name takes its key out, since no name is empty.
   * @param {Value} value
   */
  #replace(value) {
    const {path, type} = this,
      isName = type.values || ['asset', 'blueprint'].includes(type.kind) || path.length === 1;
    if (value === '' && isName && !this.isUnset) return this.send([{op: 'remove', path}]);
    return this.send([{op: 'set', path, value: toWritten(value, type, this.context.types, this.field.default)}]);
  }

  get #isDefaultList() {
    return this.isUnset && this.type.kind === 'list';
  }

  /** @param {string | number} key */
  #spelling(key) {
    const isField = typeof key === 'string' && this.type.kind !== 'map' && partOf(this.written, key) === undefined;
    return (isField && findKey(this.written, key)) || key;
  }
}
