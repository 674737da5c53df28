/** @type {Record<string, [string, string]>} */
export default {
  title: ['The separating axis test', '分离轴检测'],
  description: [
    'Convex polygons A and B cast shadows on an axis at right angles to one of their edges. A list shows both shadows on every such axis. A gap on any axis proves that the polygons are apart. With no gap they overlap, and the axis of least overlap gives the shortest push that frees B.',
    '凸多边形 A 和 B 投影到与某条边垂直的轴上。列表给出每条候选轴上的两段投影。只要有一条轴上出现空隙，两者就不相交；都没有空隙则相交，重叠最少的那条轴给出推开 B 的最短路径。',
  ],
  hint: [
    'Drag a polygon, or turn it by its knob. Pick a row to see that axis.',
    '拖动多边形，或拉动圆点旋转它。点选列表中的一行，可以查看那条轴。',
  ],
  'a-x': ['A: x', 'A 的横坐标'],
  'a-y': ['A: y', 'A 的纵坐标'],
  'a-angle': ['A: angle', 'A 的角度'],
  'a-sides': ['A: sides', 'A 的边数'],
  'b-x': ['B: x', 'B 的横坐标'],
  'b-y': ['B: y', 'B 的纵坐标'],
  'b-angle': ['B: angle', 'B 的角度'],
  'b-sides': ['B: sides', 'B 的边数'],
  axes: ['Candidate axes', '候选轴'],
  separating: ['Axes with a gap', '有空隙的轴'],
  leastOverlap: ['Least overlap', '最小重叠'],
  candidates: ['Every axis', '所有候选轴'],
};
