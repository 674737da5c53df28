/** Words for a scene that a script defines, where its author gives none. @type {Record<string, [string, string]>} */
export default {
  hint: ['Drag things about.', '拖动试试。'],
  'own.time': ['Time', '时间'],
  'own.either': ['{0}', '{1}'],
};
