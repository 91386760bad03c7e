import {
  type InfiniteData,
  type QueryKey,
  infiniteQueryOptions,
  keepPreviousData,
  useInfiniteQuery,
} from "@tanstack/react-query";

import { type Name, type Reply, type Request, call } from "./call";
import type { Failure } from "./generated";

type Paged = { [N in Name]: "offset" extends keyof Request<N> ? N : never }[Name];
type Row<N extends Paged> = Reply<N>[number];

export interface Pages<R> {
  rows: R[] | undefined;
  error: Failure | null;
  /** Absent once the whole list is here. */
  more?: (() => void) | undefined;
}

const LIMIT = 100;

export function pagesOf<N extends Paged>(name: N, request: Request<N>, limit = LIMIT) {
  return infiniteQueryOptions<Row<N>[], Failure, InfiniteData<Row<N>[]>, QueryKey, number>({
    queryKey: [name, request, limit],
    queryFn: ({ pageParam }) => call(name, { ...request, offset: pageParam, limit }),
    initialPageParam: 0,
    getNextPageParam: (last, pages) => (last.length < limit ? undefined : pages.length * limit),
    placeholderData: keepPreviousData,
  });
}

/** A list that is fetched a page at a time, as its end comes into view. */
export function usePages<N extends Paged>(name: N, request: Request<N>, limit = LIMIT): Pages<Row<N>> {
  const { data, error, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery(
    pagesOf(name, request, limit),
  );
  // A list asks at every render while its end is in view, so a page that failed waits for the next refresh.
  const more = () => void (isFetching || error || fetchNextPage());
  return { rows: data?.pages.flat(), error, more: hasNextPage ? more : undefined };
}
