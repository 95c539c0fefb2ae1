/* exported tell, dismiss */

/** A message replaces any other on its topic. It is only ever text. */
function tell(topic, text, label = "Close", action = () => {}) {
  dismiss(topic);
  const message = document.querySelector("#message").content.firstElementChild.cloneNode(true);
  const button = message.querySelector("button");
  message.dataset.topic = topic;
  message.querySelector("p").textContent = text;
  button.textContent = label;
  button.onclick = () => {
    message.remove();
    action();
  };
  document.querySelector("#messages").append(message);
}

function dismiss(topic) {
  document.querySelector(`[data-topic=${topic}]`)?.remove();
}
