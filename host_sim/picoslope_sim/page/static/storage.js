/* exported safeStorage, isStorageLasting */

/**
 * The storage with this name, but it never throws. `refused` is called the first time that it
 * would.
 */
function safeStorage(name, refused) {
  let told = false;
  const attempt = (action, otherwise) => {
    try {
      return action();
    } catch (error) {
      if (!told) refused(error.name === "QuotaExceededError");
      told = true;
      return otherwise;
    }
  };
  const keysUnder = (prefix) =>
    Object.keys(window[name])
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
  return {
    keys: (prefix) => JSON.stringify(attempt(() => keysUnder(prefix), [])),
    get: (key) => attempt(() => window[name].getItem(key), null),
    set: (key, value) => attempt(() => window[name].setItem(key, value) ?? true, false),
    remove: (key) => attempt(() => window[name].removeItem(key) ?? true, false),
  };
}

/** Asks the browser not to delete it. Safari would, after a week without a visit. */
async function isStorageLasting() {
  try {
    return await navigator.storage.persist();
  } catch {
    return false; // only a secure site may ask
  }
}
