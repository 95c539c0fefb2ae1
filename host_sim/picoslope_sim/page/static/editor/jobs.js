/* global tell */
/* exported cancelJob, finishJob */

// Compiling a sketch or replaying a run can take seconds, so Python does it a turn at a time.

let currentJob = null;

function cancelJob() {
  currentJob = null;
  document.querySelector("#busy").hidden = true;
}

/**
 * Resolves to the job's answer, or to null if it was cancelled, gave way to another, or failed.
 * The player is told of a failure, in words that follow `attempt`, and is offered any `actions`.
 */
async function finishJob(job, attempt, actions) {
  const { advance } = (currentJob = job);
  document.querySelector("#busy").hidden = false; // it fades in, so a quick job never shows it
  for (;;) {
    await new Promise((resume) => setTimeout(resume, 17)); // for the page to be painted
    if (currentJob !== job) return null;
    let answer;
    try {
      answer = JSON.parse(advance() || "null");
    } catch (error) {
      answer = { error: String(error).trim().split("\n").at(-1) };
    }
    if (answer) {
      cancelJob();
      if (answer.error)
        tell("news", `${attempt}: ${answer.error.replace(/ at \d+,\d+/, "")}.`, {
          ...actions,
          Close() {},
        });
      return answer.error ? null : answer;
    }
  }
}
