import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

interface Props {
  open: Signal<string>;
  tabs: Record<string, () => ComponentChildren>;
}

export function Tabs({ open, tabs }: Props) {
  const names = Object.keys(tabs);
  const move = (event: KeyboardEvent) => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    const next = step && names[(names.indexOf(open.value) + step) % names.length];
    if (!next) return;
    open.value = next;
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <>
      <div role="tablist" onKeyDown={move}>
        {names.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === open.value}
            tabIndex={name === open.value ? 0 : -1}
            onClick={() => (open.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <section
        key={open.value}
        class="sheet"
        role="tabpanel"
        aria-labelledby={`tab-${open.value}`}
        tabIndex={0}
      >
        {tabs[open.value]?.()}
      </section>
    </>
  );
}
