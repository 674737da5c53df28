// The canvas follows its size, and asks for it only when it has changed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { riseOf, timeOf, until, useBlog } from './element.js';

const blog = useBlog();

function countMeasurements() {
  window.measurements = 0;
  const { prototype } = HTMLCanvasElement;
  const { get } = Object.getOwnPropertyDescriptor(Element.prototype, 'clientWidth');
  const counted = (measure) =>
    function () {
      window.measurements++;
      return measure.call(this);
    };
  Object.defineProperty(prototype, 'clientWidth', { get: counted(get) });
  prototype.getBoundingClientRect = counted(prototype.getBoundingClientRect);
}

test('a moving figure does not measure its canvas', async () => {
  const { page, figure } = await blog.figure('scene="spring"', { init: countMeasurements });
  const start = await timeOf(figure);
  assert.equal(await riseOf(page, 'measurements', 5, 40), 0);
  assert.ok((await timeOf(figure)) > start);
});

test('the canvas follows a change of width, and a transform that comes later', async () => {
  const { figure } = await blog.figure('scene="spring"');
  const hasPixels = ({ shadowRoot }, width) =>
    shadowRoot.querySelector('[part=canvas]').width === width;
  await figure.evaluate(({ style }) => style.setProperty('width', '400px'));
  await until(figure, hasPixels, 400);
  await figure.evaluate(({ style }) => style.setProperty('scale', '1.5'));
  await until(figure, hasPixels, 600);
});
