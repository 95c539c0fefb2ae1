/* global download, finishJob, menuName, tell */
/* exported saveLevelFile, saveSketchFile, seconds, shareSketch */

/** As the game shows a time. */
const seconds = (ticks) => `${(Math.floor((ticks * 100) / 60) / 100).toFixed(2)} s`;

const saveSketchFile = (name, text) => download(`${menuName(name)}.sketch`, text);

async function saveLevelFile(workshop, name, text) {
  const answer = await finishJob(workshop.compile(text), "Cannot save a .lvl file");
  const bytes = answer && Uint8Array.from(answer.level.match(/../g), (it) => parseInt(it, 16));
  if (bytes) download(`${menuName(name)}.lvl`, bytes);
}

/** A link to a page on disk would be of no use to anyone else, so that page gives the file. */
async function shareSketch(workshop, text) {
  const shared = await finishJob(workshop.share(text), "Cannot share this level");
  if (!shared) return;
  const run = shared.ticks
    ? `It has ${shared.isMine ? "your" : "the sender's"} run of ${seconds(shared.ticks)}, to race.`
    : "Reach the goal within 3 minutes, and it will have your run to race.";
  const isHosted = /^https?:$/.test(location.protocol);
  if (!isHosted || !shared.link) {
    saveSketchFile(shared.name, shared.text);
    const why = isHosted ? "This level is too large for a link" : "This page is not on a web site";
    tell(
      "news",
      `${why}, so the level is saved as a file, for your friend to open on their page. ${run}`,
    );
    return;
  }
  const dialog = document.querySelector("#sharing");
  const [box, status] = [dialog.querySelector("textarea"), dialog.querySelector("[role=status]")];
  const url = (box.value = `${location.href.split("#")[0]}#sketch=${shared.link}`);
  status.textContent = `This link holds the whole level. ${run}`;
  dialog.querySelector("#copy").onclick = async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(url);
      status.textContent = `The link is copied. ${run}`;
    } catch {
      status.textContent = "This browser would not copy it. The link is selected, for you to copy.";
    }
  };
  const send = dialog.querySelector("#send");
  send.hidden = !navigator.share;
  // It fails if the player calls it off.
  send.onclick = () => navigator.share({ title: shared.name, url }).catch(() => {});
  dialog.querySelector("#as-file").onclick = () => saveSketchFile(shared.name, shared.text);
  dialog.showModal();
  dialog.querySelector("#copy").focus();
}
