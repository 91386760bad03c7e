import "./controls.css";

import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export function Kbd({ children }: { children: string }) {
  return <kbd>{children}</kbd>;
}

interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "link";
  /** The key that does the same. */
  hint?: string;
}

export function Button({ look = "plain", hint, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${look}`} {...rest}>
      {children}
      {hint && <kbd aria-hidden>{hint}</kbd>}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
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
