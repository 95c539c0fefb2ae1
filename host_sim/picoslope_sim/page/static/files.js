/* global tell */
/* exported download, menuName, offerToPutBack, openFile, saveProgress */

const LARGEST_FILE = 16 << 20; // bytes

/** As `picoslope flash` would name a level in the handheld's menu. */
function menuName(name) {
  const plain = name.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.match(/[a-z0-9]+/g)?.join("-").slice(0, 40) ?? "level";
}

/** FileReader, unlike `file.text`, heeds the byte order mark of UTF-16. */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** A level, a sketch or a file of progress, told apart by what is in it. */
async function openFile(session, file, openSketch) {
  const { name, size } = file;
  let text, bytes;
  try {
    if (size > LARGEST_FILE) return tell("news", `${name} is too large to be a level or progress.`);
    [text, bytes] = await Promise.all([readText(file), file.arrayBuffer()]);
  } catch {
    return tell("news", `Cannot read ${name}. If it is a folder, open a file from inside it.`);
  }
  if (text.startsWith("PSLV") || /\.lvl$/i.test(name)) {
    const digits = Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0"));
    session.open_level(name, digits.join(""));
  } else if (/^\s*picoslope sketch/i.test(text) || /\.sketch$/i.test(name)) {
    await openSketch(name, text);
  } else if (text.includes("picoslope progress")) {
    session.load_progress(name, text);
  } else {
    tell(
      "news",
      `${name} is neither a compiled level nor saved progress, nor a sketch. ` +
        "To turn a picture or a map into a .lvl file, run picoslope compile on it.",
    );
  }
}

function saveProgress(session) {
  const text = session.progress();
  if (!text) return tell("news", "There is no progress to save yet.");
  download(`${document.title}-progress.json`, text, "application/json");
}

/** The usual type keeps a browser from adding an ending of its own to the name. */
function download(name, data, type = "application/octet-stream") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type }));
  link.download = name;
  link.click();
}

function offerToPutBack(session) {
  const copies = JSON.parse(session.replaced());
  if (!copies.length) return tell("news", "What was replaced is the same as what you have now.");
  const lines = copies.map(([, values], at) => `${at + 1}: ${values}`);
  const choices = copies.map(([copy], at) => [`Restore ${at + 1}`, () => session.put_back(copy)]);
  tell("news", ["These were replaced. What you have now will be kept too.", ...lines].join("\n"), {
    ...Object.fromEntries(choices),
    Close() {},
  });
}
