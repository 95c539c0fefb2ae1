// In the oldest of JavaScript, since a browser that fails this may be unable to read the rest.
window.isTooOld = !(window.WebAssembly && window.HTMLDialogElement && Array.prototype.at);
if (window.isTooOld) {
  document.getElementById("messages").innerHTML =
    "<div data-topic=stopped><p>This browser is too old for the game, or has WebAssembly " +
    "switched off. It needs at least Safari 15.4, Firefox 98 or Chrome 92.</p></div>";
}
