// The small parts that many views share.

import type { ComponentChildren } from "preact";

interface TabsProps<Name> {
  label: string;
  names: Name[];
  shown: Name;
  show(name: NoInfer<Name>): void;
}

export function Tabs<Name extends string>({ label, names, shown, show }: TabsProps<Name>) {
  return (
    <nav class="row tabs" aria-label={label}>
      {names.map((name) => (
        <button type="button" key={name} aria-pressed={name === shown} onClick={() => show(name)}>
          {name}
        </button>
      ))}
    </nav>
  );
}

interface HeadingProps {
  back?: () => void;
  beside?: ComponentChildren;
  children: ComponentChildren;
}

export function Heading({ back, beside, children }: HeadingProps) {
  return (
    <div class="heading">
      {back && (
        <button type="button" onClick={back}>
          Back
        </button>
      )}
      <h2>{children}</h2>
      {beside}
    </div>
  );
}
