/** @type {Record<string, [string, string]>} */
export default {
  title: ['Do two circles overlap?', '两个圆相交吗？'],
  description: [
    'A line of length d joins the centres of circles A and B. Below them, d is laid beside the two radii placed end to end. When d is the shorter, the circles overlap, and the difference is how far B must move to get clear.',
    '长为 d 的线段连接圆 A 和圆 B 的圆心。下方把 d 与首尾相接的两条半径并排比较。d 较短时两圆相交，差值就是 B 要脱离所需移动的距离。',
  ],
  hint: [
    'Drag a circle, or resize it by its knob, and compare the two bars.',
    '拖动圆，或拉动圆周上的圆点改变大小，比较下方两根长条。',
  ],
  'a-x': ['A: x', 'A 的横坐标'],
  'a-y': ['A: y', 'A 的纵坐标'],
  'a-radius': ['A: radius', 'A 的半径'],
  'b-x': ['B: x', 'B 的横坐标'],
  'b-y': ['B: y', 'B 的纵坐标'],
  'b-radius': ['B: radius', 'B 的半径'],
  distanceFloored: ['Distance d', '圆心距 d'],
  radii: ['Sum of radii', '半径之和'],
  overlapDepth: ['Depth', '深度'],
  d: ['d', 'd'],
  shorter: ['✓ d < r₁ + r₂', '✓ d < r₁ + r₂'],
  notShorter: ['✗ d < r₁ + r₂', '✗ d < r₁ + r₂'],
  rA: ['r₁', 'r₁'],
  rB: ['r₂', 'r₂'],
};
