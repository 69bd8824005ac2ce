// A form whose fields are read and written as text, with an error beside each.
import { element } from "./dom";
import { Cancelled, Refusal } from "./engine";
import { sentence } from "./words";

export class Form<Name extends string> {
  private readonly node: HTMLFormElement;

  constructor(
    id: string,
    private readonly defaults: Record<Name, string>,
  ) {
    this.node = element(`#${id}`, HTMLFormElement);
  }

  private get names(): Name[] {
    return Object.keys(this.defaults) as Name[];
  }

  private control(name: string): HTMLInputElement | HTMLSelectElement {
    return this.node.elements.namedItem(name) as HTMLInputElement | HTMLSelectElement;
  }

  read(): Record<Name, string> {
    return Object.fromEntries(this.names.map((name) => [name, this.control(name).value])) as Record<Name, string>;
  }

  /** What is not given, or is not among a menu's choices, gets its default. Returns the complaints. */
  write(given: Partial<Record<string, string>>): string[] {
    const complaints = Object.keys(given)
      .filter((name) => !Object.hasOwn(this.defaults, name))
      .map((name) => `there is no setting “${name}”`);
    for (const name of this.names) {
      const control = this.control(name);
      const value = given[name] ?? this.defaults[name];
      control.value = value;
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
        complaints.push(`“${value}” is not a choice for “${name}”`);
        control.value = this.defaults[name];
      }
    }
    return complaints;
  }

  /** Calls `act` with the fields. If that is refused, it shows why and returns the complaint. */
  async submit(act: (fields: Record<Name, string>) => Promise<void>): Promise<string[]> {
    this.showError(null);
    try {
      await act(this.read());
    } catch (fault) {
      if (fault instanceof Cancelled) return [];
      if (!(fault instanceof Refusal)) throw fault;
      this.showError(fault);
      return [fault.message];
    }
    return [];
  }

  onSubmit(act: () => Promise<unknown>): void {
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      void act();
    });
  }

  focusOnError(): void {
    this.node.querySelector<HTMLElement>("[aria-invalid='true']")?.focus();
  }

  /** An error stands beside its field, or under the form if it has none. */
  private showError(fault: Refusal | null): void {
    for (const note of this.node.querySelectorAll<HTMLElement>(".error")) {
      const field = note.dataset.field ?? null;
      const isAtFault = fault?.field === field;
      note.textContent = isAtFault ? sentence(fault.message) : "";
      if (field !== null) this.control(field).setAttribute("aria-invalid", String(isAtFault));
    }
  }
}
