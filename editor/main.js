// Starts the editor's page.
import {Connection, Disconnected, Refusal} from './base/connection.js';
import {Session} from './model/session.js';
import {makePage} from './shell/layout.js';
import {notify} from './ui/dialogs.js';

// Whatever calls the server just awaits it, and what the server turns down is reported here.
addEventListener('unhandledrejection', (event) => {
  const {reason} = event;
  if (reason instanceof Refusal || reason instanceof Disconnected) event.preventDefault();
  if (reason instanceof Refusal) notify('Nothing was changed', reason.message);
  else if (!(reason instanceof Disconnected)) notify('The editor has met a fault of its own', String(reason));
});

const token = new URLSearchParams(location.search).get('token') ?? '';
const connection = new Connection(`ws://${location.host}/rpc?token=${encodeURIComponent(token)}`);
document.body.append(...makePage(new Session(connection, token)));
