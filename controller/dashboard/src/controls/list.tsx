// A group of forms, opened on request.

import type { Form } from "../api/types";
import { goBack } from "../base/view";
import { Heading } from "../base/widgets";
import { Buttons, type Unfold } from "./buttons";

interface Props {
  title: string;
  forms: Form[];
  choose(form: Form): void;
  unfold: Unfold;
}

/** If the group has several branches, it asks which one first. */
export function List({ title, forms, choose, unfold }: Props) {
  const branches = [...new Set(forms.flatMap(({ branch }) => branch ?? []))];
  const parted = branches.length > 1;
  const question = branches.map((name, index) => (index ? name.toLowerCase() : name)).join(", or ");
  const open = (name: string) =>
    unfold(
      `${title} ${name.toLowerCase()}`,
      forms.filter(({ branch }) => branch === name),
    );
  return (
    <div class="offers list">
      <Heading back={goBack}>{parted ? `${question}?` : title}</Heading>
      {parted && (
        <div class="row keys large">
          {branches.map((name) => (
            <button type="button" key={name} onClick={() => open(name)}>
              {name}
            </button>
          ))}
        </div>
      )}
      <Buttons forms={forms.filter(({ branch }) => !parted || !branch)} choose={choose} />
    </div>
  );
}
