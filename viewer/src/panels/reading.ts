import { useEffect, useRef, useState } from "preact/hooks";
import { isLive } from "../town/present";
import { explain } from "../town/server";

// A run shares its process with the server, so merely keeping fresh may take only a fortieth of it.
const REST = 40;

export interface Reading<T> {
  value?: T;
  trouble?: string;
  /** The value is for an earlier key, and a newer one is on the way. */
  stale?: boolean;
}

/** Reads again whenever `key` or `revision` changes, but never twice at once. */
export function useReading<T>(
  read: () => Promise<T>,
  key: string | number,
  revision = 0,
): Reading<T> {
  const [found, setFound] = useState<Reading<T> & { key?: string | number; revision?: number }>({});
  const [busy, restUntil] = [useRef(false), useRef(0)];
  useEffect(() => {
    if (busy.current || (found.key === key && found.revision === revision)) return;
    const rest = found.key === key && isLive() ? restUntil.current - performance.now() : 0;
    if (rest > 0) {
      const timer = setTimeout(() => setFound({ ...found }), rest);
      return () => clearTimeout(timer);
    }
    const began = performance.now();
    busy.current = true;
    const finish = (reading: Reading<T>) => {
      busy.current = false;
      restUntil.current = began + REST * (performance.now() - began);
      setFound({ ...reading, key, revision });
    };
    read().then(
      (value) => finish({ value }),
      // When the server has gone, what was read before is still worth showing.
      (error: unknown) =>
        finish({ value: found.key === key ? found.value : undefined, trouble: explain(error) }),
    );
  }, [key, revision, found]);
  return { ...found, stale: found.key !== key };
}
