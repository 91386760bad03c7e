import {
  type FormEvent,
  type KeyboardEvent,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

import { toFailure } from "../api/call";
import { write } from "../api/engine";
import type { CardView, Question } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { useShell } from "../shell/context";
import type { ReviewActions } from "./useReview";

interface Props {
  card: CardView;
  actions: ReviewActions;
}

const QUESTIONS = ".question :is(button, input)";
const ANSWERS = `${QUESTIONS}, .offers button`;

/** The arrow keys walk through every answer on show, across questions, and Escape leaves them. */
function onArrow(event: KeyboardEvent<HTMLElement>) {
  const from = event.currentTarget;
  const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (event.key === "Escape") from.blur();
  if (!by || (from instanceof HTMLInputElement && from.value !== "")) return;
  const all = [...document.querySelectorAll<HTMLElement>(ANSWERS)];
  all.at((all.indexOf(from) + by) % all.length)?.focus();
  event.preventDefault();
}

export function focusAnswer(): boolean {
  const first = document.querySelector<HTMLElement>(ANSWERS);
  first?.focus();
  return first !== null;
}

/** The owner may have moved on while the answer was saved, and then keeps the focus. */
function focusNext() {
  if (document.activeElement === document.body) document.querySelector<HTMLElement>(QUESTIONS)?.focus();
}

/** A question on a draft or a job. While they are being answered by keyboard, the focus goes on to the next. */
export function QuestionBlock({ question }: { question: Question }) {
  const { say } = useShell();
  const id = useId();
  const isAnswered = useRef(false);
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();

  // With the first option in focus, Enter alone can settle it, so it must be in sight. The focus is never taken from anything.
  useEffect(() => {
    const first = document.querySelector<HTMLElement>(".question button");
    const foot = first?.closest(".review-scroll")?.getBoundingClientRect().bottom ?? Infinity;
    if (first && document.activeElement === document.body && first.getBoundingClientRect().bottom <= foot)
      first.focus({ preventScroll: true });
  }, []);

  // The next question is on the page only once this one has left it.
  useLayoutEffect(
    () => () => {
      if (isAnswered.current) queueMicrotask(focusNext);
    },
    [],
  );

  function answer(given: string) {
    isAnswered.current = true;
    write("answer", { question: question.id ?? "", answer: given }).then(
      () => say({ text: `Answered: ${given}`, then: "undo" }),
      (error: unknown) => {
        isAnswered.current = false;
        setProblem(toFailure(error).message);
      },
    );
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    if (text.trim()) answer(text);
  }

  return (
    <div className="question" role="group" aria-labelledby={id}>
      <p id={id}>{question.question}</p>
      <div>
        {question.options.map((option) => (
          <Button key={option} onClick={() => answer(option)} onKeyDown={onArrow}>
            {option}
          </Button>
        ))}
        {question.free_text && (
          <form onSubmit={submit}>
            <input
              aria-labelledby={id}
              aria-invalid={problem !== undefined}
              placeholder={question.options.length > 0 ? "Or type it" : "Type your answer"}
              value={text}
              onChange={(event) => setText(event.target.value)}
              onBlur={() => (isAnswered.current = false)}
              onKeyDown={onArrow}
            />
          </form>
        )}
        {text.trim() && (
          <Button look="primary" onClick={() => answer(text)} onKeyDown={onArrow}>
            Answer
          </Button>
        )}
      </div>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}

/** Other readings of a value that is sure enough not to be asked about, as with "next friday". */
export function Offers({ card, actions }: Props) {
  if (card.offers.length === 0) return null;
  return (
    <p className="offers quiet">
      Or did you mean{" "}
      {card.offers.map(({ field, label }) => (
        <Button
          look="link"
          key={label}
          onClick={() => actions.choose(card, { field, label })}
          onKeyDown={onArrow}
        >
          {label}
        </Button>
      ))}
      ?
    </p>
  );
}
