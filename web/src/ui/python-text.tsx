const keywords =
  "and as assert async await break class continue def del elif else except finally for from global if import in is " +
  "lambda nonlocal not or pass raise return try while with yield";

const tokens = new RegExp(
  [
    /(#.*)/,
    /((?:\b[rbfuRBFU]{1,2})?(?:"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'))/,
    new RegExp(`\\b(${keywords.replaceAll(" ", "|")})\\b`),
    /\b(\d[\w.]*|True\b|False\b|None\b)/,
    /(?<=\b(?:def|class) )(\w+)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Splitting by tokens gives plain text and then each of its groups, over and over. */
const kinds = [undefined, "py-comment", "py-string", "py-keyword", "py-literal", "py-name"];

/** Python, with comments, strings, keywords, literals and the names that it defines set apart. */
export function PythonText({ code }: { code: string }) {
  const parts: (string | undefined)[] = code.split(tokens);
  return parts.map(
    (part, index) =>
      part && (
        <span key={index} class={kinds[index % kinds.length]}>
          {part}
        </span>
      ),
  );
}
