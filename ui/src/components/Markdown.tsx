import "./markdown.css";

import { Suspense, lazy } from "react";

const Rendered = lazy(async () => {
  const [{ default: Parser }, { default: tables }] = await Promise.all([
    import("react-markdown"),
    import("remark-gfm"),
  ]);
  return {
    default: ({ text }: { text: string }) => (
      <Parser
        remarkPlugins={[tables]}
        components={{
          // Nothing in a note may take the window elsewhere or fetch anything, so these stay words.
          a: ({ href, children }) => (
            <>
              <u>{children}</u>
              {href && typeof children === "string" && !href.endsWith(children) && ` (${href})`}
            </>
          ),
          img: ({ alt }) => alt,
          input: ({ checked }) => (checked ? "☑" : "☐"),
          ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((level) => [level, "h3"])),
        }}
      >
        {text}
      </Parser>
    ),
  };
});

export function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown" dir="auto">
      <Suspense fallback={<p>{text}</p>}>
        <Rendered text={text} />
      </Suspense>
    </div>
  );
}
