// Small helpers for the page. Whatever they are given stays text.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Offers these values with their labels, and keeps the choice if it is still among them. */
export function offer(
  select: HTMLSelectElement,
  options: [string, string][],
  chosen = select.value,
): void {
  const offered = Array.from(select.options, (option) => [option.value, option.textContent]);
  // Replacing the options would close the list under a user who has it open.
  if (JSON.stringify(offered) !== JSON.stringify(options)) {
    select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  }
  select.selectedIndex = Math.max(
    0,
    options.findIndex(([value]) => value === chosen),
  );
}

export function named(names: string[]): [string, string][] {
  return names.map((name) => [name, name]);
}

/** Says something until it is dismissed, or until the next edit. */
export function notify(...children: (Node | string)[]): void {
  const close = make("button", { onclick: () => notify() }, "Close");
  byId("notice").replaceChildren(...children, ...(children.length ? [close] : []));
}
