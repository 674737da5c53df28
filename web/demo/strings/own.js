/** Words for a scene that a script defines, where its author gives none. @type {Record<string, [string, string]>} */
export default {
  hint: ['Drag things about.', '拖动试试。'],
  'own.stopped': ['It has stopped at an error.', '出现错误，已停止运行。'],
  'own.time': ['Time', '时间'],
  'own.either': ['{0}', '{1}'],
};

/** In place of those about dragging, where the scene has a `pointer`. @type {Record<string, [string, string]>} */
export const pointing = {
  hint: ['Tap or drag.', '点按或拖动试试。'],
  'ui.keys': [
    'The arrow keys aim, Space taps, and Enter presses or lets go.',
    '方向键瞄准，空格键点按，回车键按下或放开。',
  ],
};
