import { localized, t } from "../i18n";
import { PythonText } from "../ui/python-text";
import type { Lesson } from "../wire";

/** The program that a lesson's question is about. */
export function QuestionCode({ lesson: { variants, question } }: { lesson: Lesson }) {
  const variant = variants.find(({ id }) => id === question.variant) ?? variants[0];
  if (!variant) return null;
  return (
    <pre class="python" role="group" aria-label={t.lesson.python} tabIndex={0}>
      <PythonText code={localized(variant.listing).trimEnd()} />
    </pre>
  );
}
