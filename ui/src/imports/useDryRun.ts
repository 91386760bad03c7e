import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { type Request, call, toFailure } from "../api/call";
import type { Failure, ImportReport, Upload } from "../api/generated";

export type Answers = Pick<Request<"import">, "encoding" | "me" | "account" | "layout">;

interface Outcome {
  report?: ImportReport;
  failure?: Failure;
}

/** What importing would do. A question is data like a report, so that it too stays until the next reply comes. */
export function useDryRun(file: Upload, answers: Answers, limit: number) {
  const { data, isFetching } = useQuery<Outcome>({
    queryKey: ["import", file.name, answers, limit],
    queryFn: () =>
      call("import", { file, dry_run: true, limit, ...answers }).then(
        (report) => ({ report }),
        (error: unknown) => ({ failure: toFailure(error) }),
      ),
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  return { ...data, isFetching };
}
