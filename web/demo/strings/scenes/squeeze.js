/** @type {Record<string, [string, string]>} */
export default {
  title: ['How jellies touch', '果冻怎样相碰'],
  description: [
    'A piston presses a round jelly against a U-shaped one, whose arms meet. Wherever a point of one outline presses on an edge, the point is dotted, the edge is bold, and an arrow along the edge’s normal shows the push. Without contact the jellies pass through each other; without self-contact the arms do.',
    '活塞把一块圆果冻压向一块 U 形果冻，U 的两臂碰到了一起。轮廓上的点压住一条边时，点画成圆点，边被加粗，沿法线的箭头表示推力。关掉接触，两块果冻会互相穿过；关掉自接触，两臂会互相穿过。',
  ],
  hint: [
    'Move the piston, or drag one jelly into the other. Each arrow is one contact.',
    '推动活塞，或者把一块果冻往另一块上按。每个箭头是一个接触。',
  ],
  press: ['Piston', '活塞'],
  contact: ['Contact', '接触'],
  'self-contact': ['Self-contact', '自接触'],
  contacts: ['Contacts', '接触数'],
  selfContacts: ['Self-contacts', '自接触数'],
  push: ['Total push', '总推力'],
};
