import "./controls.css";

import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export function Kbd({ children }: { children: string }) {
  return <kbd>{children}</kbd>;
}

type OnClick = ComponentProps<"button">["onClick"];

/** The second click of a double click would land on whatever the first brought into view. */
function once(onClick: OnClick): OnClick {
  return (event) => event.detail < 2 && onClick?.(event);
}

interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "danger" | "link";
  /** The key that does the same. */
  hint?: string;
}

export function Button({ look = "plain", hint, children, onClick, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${look}`} onClick={once(onClick)} {...rest}>
      {children}
      {hint && <kbd aria-hidden>{hint}</kbd>}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, onClick, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={label}
      onClick={once(onClick)}
      {...rest}
    >
      <Icon aria-hidden />
    </button>
  );
}

export function Problem({ id, children }: { id?: string; children: ReactNode }) {
  return (
    <p className="problem" role="alert" id={id}>
      <CircleAlert aria-hidden />
      <span>{children}</span>
    </p>
  );
}

export function focusOnMount(control: HTMLElement | null) {
  control?.focus();
}

/** As a ref, scrolls what has just appeared into view. */
export function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}
