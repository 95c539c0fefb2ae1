// `make lint` installs ESLint in build/eslint, and runs it.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // The page holds each file as it is, so they share their names as plain scripts do.
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/static/main.js"], languageOptions: { sourceType: "module" } },
];
