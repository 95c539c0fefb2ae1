/* exported tell, dismiss, closeMessages */

/** A message replaces any other on its topic. It is only ever text. `actions` are its buttons. */
function tell(topic, text, actions = { Close() {} }) {
  dismiss(topic);
  const message = document.createElement("div");
  const part = (tag, textContent, more) =>
    message.append(Object.assign(document.createElement(tag), { textContent }, more));
  message.dataset.topic = topic;
  part("p", text);
  for (const [label, action] of Object.entries(actions)) {
    const onclick = () => {
      message.remove();
      action();
    };
    part("button", label, { onclick });
  }
  document.querySelector("#messages").append(message);
}

function dismiss(topic) {
  document.querySelector(`[data-topic=${topic}]`)?.remove();
}

/** Returns whether there were any. One that says why the game has stopped is the only way on. */
function closeMessages() {
  const messages = document.querySelectorAll("[data-topic]:not([data-topic=stopped])");
  messages.forEach((message) => message.remove());
  return messages.length > 0;
}
