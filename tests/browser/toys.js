// A hand on a word or a sandbox: a mouse on a desktop, or a finger on a phone.
import { PHONE } from './element.js';
import { frames, tap } from './harness.js';

export const DEVICES = { mouse: {}, touch: PHONE };

/** Points are in metres. The figure is paused, so that time passes only by `run`. */
export async function handOn({ page, figure }, device) {
  const session = device === 'touch' && (await page.context().newCDPSession(page));
  const touch = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const toClient = (points) =>
    figure.evaluate((el, all) => all.map((point) => el.toClient(...point)), points);
  const hand = {
    touch,
    run: (ticks) => figure.evaluate(({ world }, count) => world.step(count), ticks),
    press: (control) => (session ? tap(control) : control.click()),
    choose: (name) => hand.press(figure.getByRole('radio', { name, exact: true })),
    /** Presses at the first point, and runs some ticks after each move. */
    async stroke(points, ticks = 0) {
      const [first, ...rest] = await toClient(points);
      if (session) await touch('touchStart', first);
      else await page.mouse.move(...first).then(() => page.mouse.down());
      for (const point of rest) {
        await (session ? touch('touchMove', point) : page.mouse.move(...point));
        if (ticks) await frames(page, 1).then(() => hand.run(ticks));
      }
      await (session ? touch('touchEnd') : page.mouse.up());
      await frames(page);
    },
  };
  return hand;
}

/** Evenly spaced points from one to another. */
export const line = ([x, y], [u, v], steps = 5) =>
  Array.from({ length: steps + 1 }, (_, i) => [
    x + ((u - x) * i) / steps,
    y + ((v - y) * i) / steps,
  ]);

export const bodiesOf = (figure) =>
  figure.evaluate(({ world }) =>
    world.bodies.map((body) => ({
      kind: body.kind,
      label: body.label,
      centre: body.centre,
      holes: body.kind === 'jelly' ? body.outlines.length - 1 : 0,
    })),
  );

/** Waits for some words in one of the figure's alerts. */
export const alerted = (figure, words) =>
  figure.getByRole('alert').filter({ hasText: words }).waitFor();

/** The text that "Copy link" or "Copy embed code" gives. */
export async function copied(figure, name) {
  const control = figure.getByRole('button', { name, exact: true });
  if (!(await control.count())) await figure.getByRole('button', { name: 'More settings' }).click();
  await control.click();
  // The field may still hold the other text for a moment.
  const label = name === 'Copy link' ? 'Link' : 'Embed code';
  return figure.getByRole('textbox', { name: label, exact: true }).inputValue();
}
