/** @type {Record<string, [string, string]>} */
export default {
  title: ['A spring and its force', '弹簧与弹力'],
  description: [
    'A mass swings on a spring. Below it, a dot moves along the curve of force against stretch: a straight line when b is 0, and bent ever more steeply at its ends as b grows. A plot marks the period of each swing against its amplitude. With b at 0 it is the same for any amplitude. With b above 0, wider swings are quicker.',
    '物块连着弹簧来回振动。下方是弹力随伸长量变化的曲线，圆点标出当前状态：b 为 0 时是一条直线，b 越大，两端弯得越陡。曲线图标出每次振动的振幅和周期：b 为 0 时，周期与振幅无关；b 大于 0 时，振幅越大，周期越短。',
  ],
  hint: [
    'Pull the mass a little, then a lot, and compare the periods. Try again with b at 0.',
    '先轻轻拉一下物块，再拉远一些，比较两次的周期。把 b 调到 0 再试试。',
  ],
  stiffness: ['Stiffness k', '刚度 k'],
  cubic: ['Cubic term b', '三次项 b'],
  mass: ['Mass m', '质量 m'],
  damping: ['Viscosity', '黏度'],
  amplitude: ['Amplitude', '振幅'],
  period: ['Period', '周期'],
  linearPeriod: ['2π√(m/k)', '2π√(m/k)'],
  stretch: ['Stretch', '伸长量'],
  'stretch-axis': ['Δx', 'Δx'],
  'force-axis': ['F', 'F'],
  newtons: ['{0:0} N', '{0:0} N'],
  'linear-term': ['−kΔx', '−kΔx'],
  'both-terms': ['−kΔx − b(Δx)³', '−kΔx − b(Δx)³'],
  periods: ['Period against amplitude', '周期与振幅'],
  'relative-period': ['Period ÷ 2π√(m/k)', '周期 ÷ 2π√(m/k)'],
  theory: ['Theory', '理论值'],
  timed: ['Timed', '实测'],
};
