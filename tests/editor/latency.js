// Runs in the page before its own scripts, and makes the server seem slow. Its messages keep their order.

/** With a seed, each message is late by a random time. `holdAnswers` keeps all back until it is told to let go. */
export function addLatency(seed) {
  const {addEventListener} = WebSocket.prototype;
  let state = seed,
    delivered = Promise.resolve(),
    held,
    letGo;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  window.holdAnswers = (isHeld) => (isHeld ? void (held = new Promise((resolve) => (letGo = resolve))) : letGo());
  WebSocket.prototype.addEventListener = function (type, listener) {
    addEventListener.call(this, type, (event) => {
      if (type !== 'message' || (!seed && !held)) return listener(event);
      const due = performance.now() + 400 * random() ** 6;
      const deliver = (resolve) => {
        resolve();
        listener(event);
      };
      delivered = Promise.all([delivered, held]).then(
        () => new Promise((resolve) => setTimeout(deliver, due - performance.now(), resolve)),
      );
    });
  };
}
