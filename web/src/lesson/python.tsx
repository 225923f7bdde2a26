import { PythonText } from "../ui/python-text";

/** A lesson's Python. */
export function Python({ code, label }: { code: string; label: string }) {
  return (
    <pre class="python" role="group" aria-label={label} tabIndex={0}>
      <PythonText code={code.trimEnd()} />
    </pre>
  );
}
