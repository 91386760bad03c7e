import {
  Archive,
  ArrowLeftRight,
  Banknote,
  Briefcase,
  CircleCheck,
  HandCoins,
  Hourglass,
  Landmark,
  Layers,
  type LucideIcon,
  Package,
  PiggyBank,
  ReceiptText,
  RefreshCw,
  StickyNote,
  Trash2,
  User,
  Users,
} from "lucide-react";

import type { ItemKind, ItemView } from "../api/generated";

const ICONS: Record<ItemKind, LucideIcon> = {
  action: CircleCheck,
  transaction: ReceiptText,
  obligation: Banknote,
  repayment: HandCoins,
  bill: Users,
  note: StickyNote,
  person: User,
  thread: Layers,
  bucket: Archive,
  account: Landmark,
  budget: PiggyBank,
  update: RefreshCw,
};

export function KindIcon({ item }: { item: ItemView }) {
  if (item.deletes) return <Trash2 aria-hidden />;
  if (item.job) return <Briefcase aria-hidden />;
  if (item.kind === "action" && item.waiting) return <Hourglass aria-hidden />;
  if (item.nature === "transfer") return <ArrowLeftRight aria-hidden />;
  if (item.thing && !item.amount) return <Package aria-hidden />;
  const Icon = ICONS[item.kind];
  return <Icon aria-hidden />;
}
