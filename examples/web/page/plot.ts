// Plots a Grundy sequence on a canvas, in the colours of the style sheet.
import { element, setText } from "./dom";
import type { Sequence } from "./protocol";
import { grouped } from "./words";

const kinds = ["common", "rare", "losing"] as const;

/** Whole, round numbers from 0 to `most`, about `count` of them. */
function ticks(most: number, count: number): number[] {
  const rough = Math.max(most / count, 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

function tickLabel(number: number, most: number): string {
  return number.toLocaleString("en", { notation: most < 10_000 ? "standard" : "compact" });
}

/** Where heaps and values lie on a canvas. */
class Frame {
  readonly left = 48;
  readonly top = 14;
  readonly right: number;
  readonly bottom: number;

  constructor(
    readonly sequence: Sequence,
    canvas: HTMLCanvasElement,
  ) {
    this.right = canvas.clientWidth - 18;
    this.bottom = canvas.clientHeight - 32;
  }

  x(heap: number): number {
    return this.left + ((this.right - this.left) * heap) / this.sequence.last;
  }

  y(value: number): number {
    return this.bottom - ((this.bottom - this.top) * value) / Math.max(this.sequence.largest, 1);
  }
}

export class Plot {
  private readonly canvas: HTMLCanvasElement;
  private sequence: Sequence | undefined;

  /** `figure` holds the canvas, its legend, and a line for the point under the pointer. */
  constructor(private readonly figure: HTMLElement) {
    this.canvas = element("canvas", HTMLCanvasElement, figure);
    const redraw = (): void => {
      this.draw();
    };
    new ResizeObserver(redraw).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    for (const type of ["pointermove", "pointerdown"] as const) {
      this.canvas.addEventListener(type, ({ offsetX, offsetY }) => {
        this.readOut(offsetX, offsetY);
      });
    }
  }

  show(sequence: Sequence): void {
    this.sequence = sequence;
    const period = sequence.period.proved;
    this.part(".key.rare").hidden = sequence.sparseSpace === null;
    this.part(".key.period").hidden = period === null || Number(period.start) >= sequence.last;
    setText(this.part(".key.common"), sequence.sparseSpace === null ? "Winning" : "Common");
    setText(this.part(".reading"), "");
    this.draw();
  }

  private part(selector: string): HTMLElement {
    return element(selector, HTMLElement, this.figure);
  }

  private colour(name: string): string {
    return getComputedStyle(this.figure).getPropertyValue(`--${name}`);
  }

  private draw(): void {
    const pen = this.canvas.getContext("2d");
    if (this.sequence === undefined || pen === null || this.canvas.clientWidth === 0) return;
    this.canvas.width = this.canvas.clientWidth * devicePixelRatio;
    this.canvas.height = this.canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const frame = new Frame(this.sequence, this.canvas);
    this.drawFirstPeriod(pen, frame);
    this.drawAxes(pen, frame);
    this.drawPoints(pen, frame);
  }

  private drawFirstPeriod(pen: CanvasRenderingContext2D, frame: Frame): void {
    const { period, last } = frame.sequence;
    if (period.proved === null || Number(period.proved.start) >= last) return;
    const start = Number(period.proved.start) - 0.5;
    const end = Math.min(start + Number(period.proved.length), last);
    pen.fillStyle = this.colour("period");
    pen.fillRect(frame.x(start), 4, Math.max(frame.x(end) - frame.x(start), 2), frame.bottom + 4);
  }

  private drawAxes(pen: CanvasRenderingContext2D, frame: Frame): void {
    pen.font = `12px ${getComputedStyle(this.figure).fontFamily}`;
    pen.textBaseline = "middle";
    pen.textAlign = "right";
    for (const value of ticks(frame.sequence.largest, 8)) {
      pen.fillStyle = this.colour("line");
      pen.fillRect(frame.left, Math.round(frame.y(value)), frame.right - frame.left, 1);
      pen.fillStyle = this.colour("muted");
      pen.fillText(tickLabel(value, frame.sequence.largest), frame.left - 8, frame.y(value));
    }
    pen.textAlign = "center";
    for (const heap of ticks(frame.sequence.last, (frame.right - frame.left) / 70)) {
      pen.fillText(tickLabel(heap, frame.sequence.last), frame.x(heap), frame.bottom + 20);
    }
  }

  private drawPoints(pen: CanvasRenderingContext2D, frame: Frame): void {
    const usual = Math.min(Math.max((frame.x(1) - frame.x(0)) * 0.6, 1), 4);
    for (const kind of kinds) {
      const points = frame.sequence.points[kind];
      const radius = kind === "common" ? usual : Math.max(usual, 1.6);
      pen.fillStyle = this.colour(kind);
      for (let i = 0; i < points.length; i += 2) {
        pen.beginPath();
        pen.arc(frame.x(points[i] ?? 0), frame.y(points[i + 1] ?? 0), radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  private readOut(x: number, y: number): void {
    if (this.sequence === undefined) return;
    const frame = new Frame(this.sequence, this.canvas);
    let nearest = { distance: 24, heap: -1, value: 0 };
    for (const points of Object.values(this.sequence.points)) {
      for (let i = 0; i < points.length; i += 2) {
        const heap = points[i] ?? 0;
        const value = points[i + 1] ?? 0;
        const distance = Math.hypot(frame.x(heap) - x, frame.y(value) - y);
        if (distance < nearest.distance) nearest = { distance, heap, value };
      }
    }
    const reading = nearest.heap < 0 ? "" : `Heap ${grouped(nearest.heap)} has value ${grouped(nearest.value)}`;
    setText(this.part(".reading"), reading);
  }
}
