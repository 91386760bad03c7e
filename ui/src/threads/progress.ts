import type { SectionView } from "../api/generated";

export function sumOf(sections: SectionView[], count: "done" | "all"): number {
  return sections.reduce((sum, section) => sum + section[count], 0);
}
