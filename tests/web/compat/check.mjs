// `node check.mjs FOLDER...` prints whatever in their scripts and styles Chromium 76 or iOS 14 lacks.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

import doiuse from "doiuse";
import { Linter } from "eslint";
import compat from "eslint-plugin-compat";
import postcss from "postcss";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const BROWSERS = ["chrome 76", "ios_saf 14.0"];
const IN_MDN = { chrome: 76, safari_ios: 14 };
// Can I Use calls the first five partial, for values or elements that the pages do not use.
// doiuse takes minmax() for max(), so MDN's data checks functions.
const IGNORED = ["clip-path", "gradients", "masks", "overflow", "sticky", "math-functions", "resize"].map(
  (name) => `css-${name}`,
);
// A browser that lacks one of these has no need of it.
const HARMLESS = ["cursor", "resize", "-webkit-touch-callout"];

const isLacking = ({ __compat: { support } }) =>
  Object.entries(IN_MDN).some(
    ([browser, oldest]) =>
      ![support[browser]]
        .flat()
        .some((one) => parseFloat(String(one.version_added).replace("≤", "")) <= oldest),
  );

const membersOf = (type) =>
  Object.entries(type).filter(([name, { __compat }]) => __compat && /^[a-z][a-zA-Z]+$/.test(name));

// The plug-in cannot tell a value's type, so it misses `list.at()`. These are the names that no type has yet.
function newMembers() {
  const used = [
    ...["Array", "String", "Object", "Promise", "RegExp", "Map", "Set"].map(
      (name) => mdn.javascript.builtins[name],
    ),
    ...["Element", "HTMLElement", "Document", "Node", "Blob", "Response", "CanvasRenderingContext2D"].map(
      (name) => mdn.api[name],
    ),
  ];
  const all = [...Object.values(mdn.api), ...Object.values(mdn.javascript.builtins)].flatMap(membersOf);
  const old = new Set(all.filter(([, member]) => !isLacking(member)).map(([name]) => name));
  const names = used.flatMap(membersOf).map(([name]) => name);
  return [...new Set(names)].filter((name) => !old.has(name));
}

const MODULE = {
  plugins: { compat },
  settings: { browsers: BROWSERS, lintAllEsApis: true },
  languageOptions: { ecmaVersion: 2019 },
  rules: {
    "compat/compat": "error",
    "no-restricted-properties": ["error", ...newMembers().map((property) => ({ property }))],
    // Safari cannot look behind before 16.4.
    "no-restricted-syntax": ["error", "Literal[regex.pattern=/\\(\\?<[=!]/]"],
  },
};
const FOR_ANY_BROWSER = { languageOptions: { ecmaVersion: 3, sourceType: "script" } };

function checkScript(path, text, report) {
  const config = basename(path) === "too-old.js" ? FOR_ANY_BROWSER : MODULE;
  for (const { line, message } of new Linter().verify(text, config)) report(line, message);
}

async function checkStyle(path, text, report) {
  const onFeatureUsage = ({ usage, featureData }) => report(usage.source.start.line, featureData.title);
  const { root } = await postcss(doiuse({ browsers: BROWSERS, ignore: IGNORED, onFeatureUsage })).process(
    text,
    {
      from: path,
    },
  );
  // MDN knows single properties and values, where Can I Use has only the larger features.
  root.walkDecls(({ prop, value, source }) => {
    const property = mdn.css.properties[prop];
    const functions = [...value.matchAll(/([\w-]+)\(/g)].map(([, name]) => mdn.css.types[name]);
    const features = [property, property?.[value], ...functions].filter(Boolean);
    if (!HARMLESS.includes(prop) && features.some(isLacking)) {
      report(source.start.line, `${prop}: ${value}`);
    }
  });
}

const CHECKS = { js: checkScript, css: checkStyle };

for (const folder of process.argv.slice(2)) {
  for (const kind of Object.keys(CHECKS)) {
    for (const name of readdirSync(join(folder, kind))) {
      const path = join(folder, kind, name);
      await CHECKS[kind](path, readFileSync(path, "utf8"), (line, what) =>
        console.log(`${path}:${line}: ${what}`),
      );
    }
  }
}
