// A press may move the page. The second half of a double tap must not then land on another control.

const doubleTapMs = 500;
const fingerPixels = 20;

interface Tap {
  control: Element;
  x: number;
  y: number;
  time: number;
}

/** Whether `tap` was aimed at the control of `first`, which has since left that place. */
function isStray(tap: Tap, first: Tap): boolean {
  const isRepeat = tap.time - first.time < doubleTapMs && Math.hypot(tap.x - first.x, tap.y - first.y) < fingerPixels;
  return isRepeat && tap.control !== first.control && !first.control.contains(document.elementFromPoint(first.x, first.y));
}

export function ignoreStrayTaps(): void {
  let last: Tap | undefined;
  const check = (event: MouseEvent): void => {
    const control = event.target instanceof Element ? event.target.closest("button, summary") : null;
    const isByKeyboard = event.detail === 0;
    if (control === null || isByKeyboard) return;
    const tap = { control, x: event.clientX, y: event.clientY, time: event.timeStamp };
    if (last === undefined || !isStray(tap, last)) {
      last = tap;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}
