// Runs the page's tests in one process, so that they share a browser: node tests/editor/all.js
import {after} from 'node:test';
import {closeAll} from './harness.js';
import './building.js';
import './properties.js';
import './tree.js';
import './viewport.js';
import './hurrying.js';
import './playing.js';
import './faults.js';

after(closeAll);
