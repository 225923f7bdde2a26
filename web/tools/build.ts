// Builds the page into static/dist. With --check it only compares, and fails if that folder is stale.
import { build, type BuildOptions, type Metafile, type Plugin } from "esbuild";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";

const web = resolve(import.meta.dirname, "..");
const dist = resolve(web, "../static/dist");
const pageEntry = "src/main.tsx";
const viewerEntry = "src/viewer/viewer.ts";
/** The scripts that "make site" adds to the page. It gives them their final names. */
const siteEntries = ["main", "worker", "service-worker"].map((name) => `src/site/${name}.ts`);

const options = {
  absWorkingDir: web,
  outdir: dist,
  bundle: true,
  minify: true,
  loader: { ".py": "text" },
  charset: "utf8",
  target: ["es2022", "chrome112", "firefox121", "safari16.5"],
  legalComments: "none",
  metafile: true,
  write: false,
} satisfies BuildOptions;

/**
 * esbuild makes a chunk for each set of parts that share some code, and many small files compress badly.
 * So each part that loads later is made to import the whole page, which then stays in one chunk.
 */
const oneSharedChunk: Plugin = {
  name: "one-shared-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { namespace: "later", path: relative(web, resolve(resolveDir, path)) } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import "./${pageEntry}"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: web,
    }));
  },
};

/** An exported file cannot edit or explore a program, so it leaves out those parts, which load only when they are used. */
const withoutEditing: Plugin = {
  name: "without-editing",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && basename(resolveDir) === "program" ? { path, external: true } : undefined,
    );
  },
};

/** Returns the contents of every file of the bundle, by its path inside dist. */
async function bundle(): Promise<Map<string, Buffer>> {
  const page = await build({
    ...options,
    entryPoints: [pageEntry],
    format: "esm",
    splitting: true,
    plugins: [oneSharedChunk],
    entryNames: "assets/[name]-[hash]",
    chunkNames: "assets/[name]-[hash]",
  });
  // The HTML export inlines the viewer, so that is one script with a fixed name.
  const viewer = await build({ ...options, entryPoints: [viewerEntry], format: "iife", plugins: [withoutEditing] });
  const site = await build({
    ...options,
    entryPoints: siteEntries,
    format: "iife",
    entryNames: "site/[name]",
    // The decoder would use it only if it were not given its WebAssembly.
    define: { "import.meta.url": "undefined" },
  });
  const files = new Map<string, Buffer>();
  // The entry's style sheet already has the styles of the parts that load later.
  const needed = page.outputFiles.filter(({ path }) => !path.endsWith(".css") || basename(path).startsWith("main-"));
  for (const file of [...needed, ...viewer.outputFiles, ...site.outputFiles]) {
    files.set(relative(dist, file.path), Buffer.from(file.contents));
  }
  files.set("index.html", Buffer.from(indexPage(page.metafile)));
  files.set("icon.svg", readFileSync(join(web, "src/icon.svg")));
  files.set("licenses.txt", Buffer.from(notices([page.metafile, viewer.metafile, site.metafile])));
  files.set("site/decoder.wasm", readFileSync(join(web, "node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm")));
  return files;
}

/** Names every file that the first picture needs, so that the browser fetches them all at once. */
function indexPage({ outputs }: Metafile): string {
  const entry = Object.entries(outputs).find(([, output]) => output.entryPoint === pageEntry);
  if (!entry?.[1].cssBundle) throw new Error(`${pageEntry} gave no script and style sheet`);
  const [script, { imports }] = entry;
  const href = (path: string) => relative(dist, resolve(web, path));
  // Chromium would fetch an icon's file again at every change of address.
  const icon = readFileSync(join(web, "src/icon.svg"), "base64");
  const tags = [
    `<link rel="icon" href="data:image/svg+xml;base64,${icon}" />`,
    `<link rel="stylesheet" href="${href(entry[1].cssBundle)}" />`,
    `<script type="module" src="${href(script)}"></script>`,
    ...imports
      .filter(({ kind }) => kind === "import-statement")
      .map(({ path }) => `<link rel="modulepreload" href="${href(path)}" />`),
  ];
  return readFileSync(join(web, "src/index.html"), "utf8").replace("<!-- bundle -->", tags.join("\n    "));
}

/** Gathers the licence of every package that reached the bundle. */
function notices(metafiles: Metafile[]): string {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const names = new Set(inputs.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  const notice = (name: string) => {
    const folder = join(web, "node_modules", name);
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file`);
    return `${name}\n\n${readFileSync(join(folder, licence), "utf8").trim()}\n`;
  };
  return [...names].sort().map(notice).join("\n----\n\n");
}

function staleFiles(files: Map<string, Buffer>): string[] {
  const committed = readdirSync(dist, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(dist, join(entry.parentPath, entry.name)));
  return [...new Set([...committed, ...files.keys()])].filter(
    (path) => !committed.includes(path) || !files.get(path)?.equals(readFileSync(join(dist, path))),
  );
}

const files = await bundle();
if (process.argv.includes("--check")) {
  const stale = staleFiles(files);
  if (stale.length > 0) {
    console.error(`static/dist is stale (${stale.join(", ")}): run "npm run build" in web, and commit the result.`);
    process.exit(1);
  }
} else {
  rmSync(dist, { recursive: true, force: true });
  for (const [path, contents] of files) {
    mkdirSync(dirname(join(dist, path)), { recursive: true });
    writeFileSync(join(dist, path), contents);
  }
}
