import "./sheet.css";

import type { ReactNode } from "react";
import { Dialog, Modal, ModalOverlay } from "react-aria-components";

interface Props {
  label: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal that Escape, or a click outside, closes. */
export function Sheet({ label, onClose, wide, children }: Props) {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className={wide ? "sheet wide" : "sheet"}>
        <Dialog aria-label={label}>{children}</Dialog>
      </Modal>
    </ModalOverlay>
  );
}
