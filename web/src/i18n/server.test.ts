import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { setLanguage } from ".";
import { fromServer } from "./server";
import { chinese } from "./server-chinese";

const source = ["sim", "server", "trace", "cpython", "internal"]
  .map((folder) => resolve(import.meta.dirname, "../../..", folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => resolve(folder, name)))
  .filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"))
  .map((path) => readFileSync(path, "utf8"))
  .join("\n");

/** What comes before the text of a note, a limit or a problem in Go. */
const leads = [
  /\.note\((?:trace\.\w+, |fmt\.Sprintf\()?/,
  /notHonoured\(|Kind: trace\.\w+,\s+Text: |Note\{\w+,\s+fmt\.Sprintf\(|Notes, fmt\.Sprintf\(/,
  /\bdamage(?:\((?:fmt\.Sprintf\()?| = )|onlyPresenter\(|(?="the limit of )|(?="[^"\n]*", ErrBusy)/,
  /Errorf\((?="(?:a sweep|the sweep|the setting %))/,
  /badValues\((?!"%.80q should be a setting)/,
  /Problemf\(wire\.\w+,\s+/,
];

/** Problems that the page cannot cause. Only the author of a script meets them. */
const forScripts =
  /^(?:%[sv]\.?$|.*\b(?:\w+_ns|nanoseconds|websocket|origin)\b|(?:by|dir) must|there is nothing|the (?:first message|message (?:is not|goes)|name of a voter|tag)|a (?:poll|tally|tile|request|subscription)|resume|only the model)/;

test("every note and problem of the server is in Chinese", () => {
  const said = leads.flatMap((lead) => {
    const formats = [...source.matchAll(new RegExp(`(?:${lead.source})("(?:[^"\\\\\\n]|\\\\.)*")`, "g"))];
    assert.ok(formats.length > 0, `nothing matches ${lead.source}`);
    return formats.map((match) => JSON.parse(match[1] ?? "") as string);
  });
  assert.deepEqual(
    said.filter((format) => !(format in chinese) && !forScripts.test(format)),
    [],
  );
});

test("every translation is of something that the server says, and has all its values", () => {
  for (const [format, zh] of Object.entries(chinese)) {
    assert.ok(source.includes(`"${format.replace(/(?<=^it reached )%s/, "")}"`), `nothing says: ${format}`);
    const marks = (format.replaceAll("%%", "").match(/%(?:\.\d+)?[a-z]/g) ?? []).map((_, index) => `{${index + 1}}`);
    assert.deepEqual(zh.match(/\{\d\}/g)?.toSorted() ?? [], marks, format);
  }
});

test("a sentence is translated with the phrases in it, and an unknown one is kept", async () => {
  const partial =
    "This run is partial: it covers only the first 1.5 s, where it reached the limit of 10,000 steps of the model.";
  assert.equal(fromServer(partial), partial);
  await setLanguage("zh");
  assert.equal(fromServer(partial), "这次运行不完整：只有前 1.5 s，此时达到了模型步数的上限（10,000 步）。");
  assert.equal(fromServer("the server is busy: the limit is 8 runs at once"), "服务器繁忙：上限为同时 8 次运行");
  assert.equal(fromServer('there is no lesson "{1} $&"'), '没有名为 "{1} $&" 的课程');
  assert.match(fromServer("the file is cut off at byte 18, before any data on a lock"), /第 18 字节处被截断，此前/);
  assert.equal(fromServer("something new"), "something new");
  await setLanguage("en");
});
