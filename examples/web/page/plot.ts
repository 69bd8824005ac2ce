// Plots values, or lost pairs, on a canvas in the colours of the style sheet.
import { element, setText } from "./dom";
import type { Explored, Period, Sequence } from "./protocol";
import { capitalised, grouped } from "./words";

const kinds = ["common", "rare", "losing"] as const;

/** What is drawn, whichever kind of plot it came from. */
interface Chart {
  lastX: number;
  lastY: number;
  axes: [string, string];
  points: Sequence["points"];
  /** Only if it begins within the plot. */
  period: Period | null;
  reading(x: number, y: number): string;
}

function chartOf(explored: Explored): Chart {
  const { last } = explored;
  if (explored.kind === "pairs") {
    const points = { losing: explored.points, rare: [], common: [] };
    const reading = (x: number, y: number): string => `(${grouped(x)}, ${grouped(y)}) is lost`;
    return { lastX: last, lastY: last, axes: explored.axes, points, period: null, reading };
  }
  const proved = explored.period?.proved ?? null;
  return {
    lastX: last,
    lastY: explored.largest,
    axes: ["heap", "value"],
    points: explored.points,
    period: proved !== null && Number(proved.start) < last ? proved : null,
    reading: (x, y) => `Heap ${grouped(x)} has value ${grouped(y)}`,
  };
}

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

/** Where a chart's points lie on a canvas. */
class Frame {
  readonly left = 48;
  readonly top = 28;
  readonly right: number;
  readonly bottom: number;

  constructor(
    readonly chart: Chart,
    canvas: HTMLCanvasElement,
  ) {
    this.right = canvas.clientWidth - 18;
    this.bottom = canvas.clientHeight - 44;
  }

  x(across: number): number {
    return this.left + ((this.right - this.left) * across) / Math.max(this.chart.lastX, 1);
  }

  y(up: number): number {
    return this.bottom - ((this.bottom - this.top) * up) / Math.max(this.chart.lastY, 1);
  }
}

export class Plot {
  private readonly canvas: HTMLCanvasElement;
  private chart: Chart | undefined;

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

  show(explored: Explored): void {
    this.chart = chartOf(explored);
    const hasRare = explored.kind === "values" && explored.sparseSpace !== null;
    this.figure.dataset.kind = explored.kind;
    this.part(".key.rare").hidden = !hasRare;
    this.part(".key.common").hidden = explored.kind === "pairs";
    this.part(".key.period").hidden = this.chart.period === null;
    setText(this.part(".key.common"), hasRare ? "Common" : "Winning");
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
    if (this.chart === undefined || pen === null || this.canvas.clientWidth === 0) return;
    this.canvas.width = this.canvas.clientWidth * devicePixelRatio;
    this.canvas.height = this.canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const frame = new Frame(this.chart, this.canvas);
    this.drawFirstPeriod(pen, frame);
    this.drawAxes(pen, frame);
    this.drawPoints(pen, frame);
  }

  private drawFirstPeriod(pen: CanvasRenderingContext2D, frame: Frame): void {
    const { period, lastX } = frame.chart;
    if (period === null) return;
    const start = Number(period.start) - 0.5;
    const end = Math.min(start + Number(period.length), lastX);
    pen.fillStyle = this.colour("period");
    pen.fillRect(frame.x(start), frame.top - 8, Math.max(frame.x(end) - frame.x(start), 2), frame.bottom - frame.top + 16);
  }

  private drawAxes(pen: CanvasRenderingContext2D, frame: Frame): void {
    const { lastX, lastY, axes } = frame.chart;
    pen.font = `12px ${getComputedStyle(this.figure).fontFamily}`;
    pen.textBaseline = "middle";
    pen.textAlign = "right";
    for (const up of ticks(lastY, 8)) {
      pen.fillStyle = this.colour("line");
      pen.fillRect(frame.left, Math.round(frame.y(up)), frame.right - frame.left, 1);
      pen.fillStyle = this.colour("muted");
      pen.fillText(tickLabel(up, lastY), frame.left - 8, frame.y(up));
    }
    pen.fillText(capitalised(axes[0]), frame.right, frame.bottom + 36);
    pen.textAlign = "left";
    pen.fillText(capitalised(axes[1]), 8, 8);
    pen.textAlign = "center";
    for (const across of ticks(lastX, (frame.right - frame.left) / 70)) {
      pen.fillText(tickLabel(across, lastX), frame.x(across), frame.bottom + 18);
    }
  }

  /** A few losing points are drawn larger, to stand out. Many would run together. */
  private drawPoints(pen: CanvasRenderingContext2D, frame: Frame): void {
    const step = frame.x(1) - frame.x(0);
    const isCrowded = this.figure.dataset.kind === "pairs" && frame.chart.points.losing.length > 16 * frame.chart.lastX;
    const usual = Math.min(isCrowded ? Math.max(step * 0.45, 0.5) : Math.max(step * 0.6, 1), 4);
    for (const kind of kinds) {
      const points = frame.chart.points[kind];
      const radius = kind === "common" || isCrowded ? usual : Math.max(usual, 1.6);
      pen.fillStyle = this.colour(kind);
      for (let i = 0; i < points.length; i += 2) {
        pen.beginPath();
        pen.arc(frame.x(points[i] ?? 0), frame.y(points[i + 1] ?? 0), radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  private readOut(pointerX: number, pointerY: number): void {
    if (this.chart === undefined) return;
    const frame = new Frame(this.chart, this.canvas);
    let nearest = { distance: 24, x: -1, y: 0 };
    for (const points of Object.values(this.chart.points)) {
      for (let i = 0; i < points.length; i += 2) {
        const x = points[i] ?? 0;
        const y = points[i + 1] ?? 0;
        const distance = Math.hypot(frame.x(x) - pointerX, frame.y(y) - pointerY);
        if (distance < nearest.distance) nearest = { distance, x, y };
      }
    }
    setText(this.part(".reading"), nearest.x < 0 ? "" : this.chart.reading(nearest.x, nearest.y));
  }
}
