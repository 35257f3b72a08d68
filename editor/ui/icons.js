// Line drawings on a grid of 16.
import {setAttributes} from '../base/dom.js';

const RING = 'M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0';
const PAGE = 'M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5';
const CUBE = 'M8 1.8l5.5 3.1v6.2L8 14.2l-5.5-3.1V4.9z';

const PATHS = {
  add: 'M8 3v10M3 8h10',
  attach: 'M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5V14',
  blueprint: `${CUBE}M2.5 4.9L8 8l5.5-3.1M8 8v6.2`,
  camera: 'M2 4.5h8.5v7H2zM10.5 7L14 5v6l-3.5-2',
  check: 'M3 8.5l3.3 3.3L13 4.5',
  close: 'M4 4l8 8M12 4l-8 8',
  component: 'M2.5 4.5h6M11.5 4.5h2M10 3v3M2.5 11.5h2M7.5 11.5h6M6 10v3M2.5 8h11',
  down: 'M4.5 6.3L8 9.8l3.5-3.5',
  duplicate: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  entity: 'M8 3l5 5-5 5-5-5z',
  error: `${RING}M6 6l4 4M10 6l-4 4`,
  event: 'M9 1.8L3.5 9H8l-1 5.2L12.5 7H8z',
  file: PAGE,
  folder: 'M2 3.5h4.2l1.5 1.8H14v7.2H2z',
  frame: 'M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3M7 7h2v2H7z',
  game: 'M5 4.5h6a3.5 3.5 0 1 1-2.4 6H7.4A3.5 3.5 0 1 1 5 4.5M3.7 8h2.6M5 6.7v2.6M11 8h.1',
  grid: 'M2 5.5h12M2 10.5h12M5.5 2v12M10.5 2v12',
  gui: 'M2 3h12v10H2zM4.5 5.5h3M9 10.5h2.5',
  hidden: 'M1.5 8q6.5-7.5 13 0q-6.5 7.5-13 0M3 13L13 3',
  image: 'M2.5 3h11v10h-11zM2.5 11l3.5-3.5 3 3 1.5-1.5 3 3M10.5 6h.1',
  info: `${RING}M8 7.5V11M8 5.2v.1`,
  instance: `${CUBE}M8 8h.1`,
  keyboard: 'M1.5 4h13v8h-13zM4 6.7h.1M6.6 6.7h.1M9.3 6.7h.1M12 6.7h.1M5 9.5h6',
  layers: 'M8 2.5l6 3.2-6 3.2-6-3.2zM2 9.8L8 13l6-3.2',
  light: 'M6 11.5c0-2-2-2.5-2-5.5a4 4 0 0 1 8 0c0 3-2 3.5-2 5.5zM6.5 14h3',
  log: 'M2.5 3.5h11M2.5 6.5h7M2.5 9.5h10M2.5 12.5h5',
  more: 'M3.3 8h.4M7.8 8h.4M12.3 8h.4',
  move: 'M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2',
  pack: 'M2 3h12v3H2zM3 6v7.5h10V6M6.5 8.7h3',
  pause: 'M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z',
  play: 'M4.8 3l8 5-8 5z',
  plot: 'M1.5 9h3l2-6 3 10 2-4h3',
  redo: 'M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9',
  rename: 'M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3',
  right: 'M6.3 4.5L9.8 8l-3.5 3.5',
  rotate: 'M13.2 9.5A5.4 5.4 0 1 1 12.5 5M13 2v3.3H9.7',
  scale: 'M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4',
  scene: 'M2 4l4-1.5L10 4l4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5',
  script: 'M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5',
  search: 'M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M10.3 10.3L14 14',
  snap: 'M3 2.5h3V8a2 2 0 0 0 4 0V2.5h3V8A5 5 0 0 1 3 8zM3 5.3h3M10 5.3h3',
  sound: 'M2.5 6h2.3L8.5 3v10l-3.7-3H2.5zM11 6a3 3 0 0 1 0 4M12.7 4a5.7 5.7 0 0 1 0 8',
  source: 'M7 3H3v10h10V9M9.5 2.5h4v4M13.5 2.5L8 8',
  state: 'M2 4.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M10 11.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M6 4.5h6v5M4 6.5v5h6',
  step: 'M3.5 3.5l6.5 4.5-6.5 4.5zM12.5 3.5v9',
  stop: 'M4 4h8v8H4z',
  template: 'M2.5 2.5H7V7H2.5zM9 2.5h4.5V7H9zM2.5 9H7v4.5H2.5zM9 9h4.5v4.5H9z',
  test: 'M5.5 2h5M6.5 2v4.2L2.8 13.5h10.4L9.5 6.2V2M4.7 10h6.6',
  text: 'M3.5 5V3h9v2M8 3v10M6 13h4',
  theme: `${RING}M8 2v12M8 5l3.7-1.5M8 8l5.5-2M8 11l6-2.3`,
  thread: 'M6 4h7.5M6 8h7.5M6 12h7.5M2.7 4h.3M2.7 8h.3M2.7 12h.3',
  trash: 'M2.5 4.2h11M6 4V2.3h4V4M4 4.5l.6 9.2h6.8l.6-9.2M6.7 7v4M9.3 7v4',
  undo: 'M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7',
  up: 'M4.5 9.8L8 6.3l3.5 3.5',
  warning: 'M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.4v.1',
};

/** @typedef {keyof typeof PATHS} IconName */

const SVG = 'http://www.w3.org/2000/svg';

/** @param {IconName} name */
export function icon(name) {
  const picture = document.createElementNS(SVG, 'svg');
  setAttributes(picture, {class: `icon icon-${name}`, viewBox: '0 0 16 16', 'aria-hidden': true});
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return picture;
}
