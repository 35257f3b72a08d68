// The shapes of what the server sends. docs/editor-protocol.md says what they mean.

/** @typedef {any} Value JSON, in the form that its type says */
/** @typedef {(string | number)[]} Path */
/** @typedef {{file: string, line: number, column?: number}} Place */
/** @typedef {{op: 'set' | 'insert' | 'remove' | 'rename', path: Path, value?: Value}} Edit */
/** @typedef {{method: string, params: object}} Call */
/** @typedef {{node: string, property: string, value: Value}} Change */
/** @typedef {[number | null, number | null] | null} Range */

/**
 * @typedef {object} Status
 * @property {string} name
 * @property {string} folder
 * @property {number} revision
 * @property {boolean} loaded
 * @property {boolean} broken
 * @property {'editing' | 'playing' | 'paused'} mode
 * @property {number} tick
 * @property {number | null} connected
 * @property {string | null} task
 * @property {string | null} game_file
 * @property {{name: string, file: string}[]} scenes
 * @property {string | null} scene
 * @property {string | null} blueprint
 * @property {string | null} root
 * @property {string | null} undo
 * @property {string | null} redo
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {string | null} [display_name]
 * @property {string | null} [description]
 * @property {Value} [default]
 * @property {Range} [range]
 * @property {boolean} [can_edit]
 */

/**
 * The page adds types of its own, for what files hold and no declaration describes. Only those have the last four.
 * @typedef {object} Type
 * @property {string} kind
 * @property {Field[]} [fields]
 * @property {string} [element]
 * @property {string[]} [values] of an enum; for text, those that are suggested
 * @property {{list?: string, map?: string, other?: string}} [forms] the type that it is, by how it is written
 * @property {boolean} [isSparse] a struct that shows only what is written, as do the structs in it
 * @property {string} [noun] what an item is called
 * @property {Value} [starter] what a new item is
 */

/** @typedef {Field & {category: string | null, package: string, attach_to: string[], implicit: boolean}} Component */
/** @typedef {{components: Component[], types: Record<string, Type>, messages: Field[], steps: Field[]}} Declarations */

/**
 * @typedef {object} Row
 * @property {string} node
 * @property {string} name
 * @property {'game' | 'scene' | 'blueprint' | 'entity' | 'group' | 'template' | 'instance'} kind
 * @property {number} children
 * @property {string | null} blueprint
 * @property {boolean} inherited
 */

/** @typedef {Place & {value: Value, here: boolean}} Layer */

/**
 * @typedef {object} Details
 * @property {boolean} entity
 * @property {boolean} authored
 * @property {string | null} type
 * @property {Place | null} place
 * @property {Value} keys
 * @property {string[]} states
 * @property {string | null} state
 * @property {{name: string, default?: Value}[]} parameters
 * @property {{name: string, value: Value}[]} components
 * @property {Record<string, Layer[]>} layers
 */

/** @typedef {Row & Details} Inspection */
/** @typedef {{file: string, name: string, kind: string}} Asset */
/** @typedef {{text: string, version: string, writable: boolean, value: Value}} FileContents */
/** @typedef {Place & {message: string}} Note */
/** @typedef {Note & {severity: string, hint?: string, text?: string, related?: Note[], chain?: Note[]}} Problem */

/** @typedef {{min: number[], max: number[]}} Bounds */
/** @typedef {{node: string, matrix: number[], parent_matrix: number[], bounds: Bounds | null}} Shape */
/**
 * @typedef {{tick: number, to_clip: number[], viewport: number[], draw_calls: number, shapes: (Shape | null)[]}} Frame
 */

/**
 * @typedef {object} Telemetry
 * @property {number} tick
 * @property {number} entities
 * @property {number[]} ticks
 * @property {number[]} draws
 * @property {{system: string, timeline: string, entities: number, last: number, longest: number}[]} systems
 * @property {{tick: number, type: string, to: string | null}[]} events
 */

export {};
