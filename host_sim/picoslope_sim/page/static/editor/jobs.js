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
 * The player is told of a failure, in words that follow `attempt`.
 */
async function finishJob(job, attempt) {
  const { advance } = (currentJob = job);
  for (let turn = 0; currentJob === job; turn++) {
    let answer;
    try {
      answer = JSON.parse(advance() || "null");
    } catch (error) {
      answer = { error: String(error).trim().split("\n").at(-1) };
    }
    if (answer) {
      cancelJob();
      if (answer.error) tell("news", `${attempt}: ${answer.error}.`);
      return answer.error ? null : answer;
    }
    document.querySelector("#busy").hidden = turn < 4;
    await new Promise((resume) => {
      const channel = new MessageChannel(); // a timer would wait 4 ms, or 1 s in a hidden tab
      channel.port1.onmessage = resume;
      channel.port2.postMessage(0);
    });
  }
  return null;
}
