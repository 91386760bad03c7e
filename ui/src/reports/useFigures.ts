import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { call } from "../api/call";
import type { Breakdown, BreakdownView, Failure, FlowKind } from "../api/generated";

/** What is asked of both spending and income. */
export type Question = Omit<Breakdown, "kind">;
export type Figures = Record<FlowKind, BreakdownView>;

/** The figures, with the question that they answer: the last one, until the reply to the next has come. */
export function useFigures(question: Question) {
  const { data, error } = useQuery<{ asked: Question; figures: Figures }, Failure>({
    queryKey: ["breakdown", question],
    queryFn: async () => {
      const ask = (kind: FlowKind) => call("breakdown", { ...question, kind });
      const [spending, income] = await Promise.all([ask("spending"), ask("income")]);
      return { asked: question, figures: { spending, income } };
    },
    placeholderData: keepPreviousData,
  });
  return { ...data, error };
}
